import './ports.js';
export { followUp, remarksOn } from './actions/follow-up.js';
export { REMINDER_ACTIONS, REMINDER_REFUSALS } from './actions/index.js';
export { remindersOnAgenda, type AgendaReminder } from './agenda.js';
export { CommitmentChange, passedOn } from './changes.js';
export { keepReminderCodes } from './codes.js';
export { conditionInWords } from './conditions/describe.js';
export { needsCheck } from './conditions/firing.js';
export { converse } from './dialogue/converse.js';
export { situationOf } from './dialogue/situation.js';
export { Dialogue, emptyDialogue } from './dialogue/state.js';
export type { Answer, Situation } from './dialogue/turn.js';
export { collect, objectionToCollecting, peopleAsked } from './digests/collect.js';
export {
  COMMITMENT_EVENTS,
  COMMITMENT_STATUSES,
  CommitmentKind,
  type CommitmentStatus,
} from './events.js';
export { expireReminders, foldReminders } from './fold/index.js';
export { commitmentIdsOf, noteOwnersTold } from './fold/messages.js';
export {
  readSchedule,
  readWhen,
  scheduleOf,
  timeContextOf,
  WHEN_EXAMPLES,
} from './model/schedule.js';
export { commitmentsWoken, type Upshot } from './promises.js';
export { commitmentRecords } from './records.js';
export { dueAtOf, remindersOf } from './rehearsal.js';
export { answerToRelay, type RelayAnswer } from './relay-answers.js';
export { readersOfResult } from './relay-reader.js';
export { commitmentsOf, emptyCommitments, partiesTo, partyOf, type Commitment } from './state.js';
export { commitmentsVisible, isOutsideCommitment, scopeOfCommitment } from './visibility.js';
export { writtenAnswer } from './written-answers.js';
export { describeZone } from './zones/describe.js';
export { afterRelocating, changesZone, relocating } from './zones/relocation.js';
export { canBeUndone, lastChangeOf } from './undo/last-change.js';
export { MAX_ANSWER_CHARACTERS } from './limits.js';
