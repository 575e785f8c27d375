import { carrierOf, undelivered, withdraw } from '@onduty/delivery';
import {
  allow,
  id,
  Malformed,
  mustGet,
  oversees,
  proposedName,
  proposedTime,
  quoted,
  refuse,
  together,
  toInstant,
  type ActionContext,
  type ActionDefinition,
  type ActionResult,
  type ApprovalView,
  type ProposalContext,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { isSamePerson, isVisible, mayName } from '@onduty/people';
import { shorten } from '@onduty/text';
import { z } from 'zod';
import {
  applyChange,
  chaseAlongside,
  CommitmentChange,
  reportBack,
  willChase,
} from '../changes.js';
import { describeDue } from '../describe.js';
import { answerOrDecline, changeDigest, objectionInDigest } from '../digests/changes.js';
import { MAX_ANSWER_CHARACTERS } from '../limits.js';
import { messages } from '../messages/index.js';
import { scheduleOf } from '../model/schedule.js';
import { partiesTo, touchesOthers } from '../state.js';
import { scopeOfCommitment } from '../visibility.js';

const UpdateCommitment = z.object({
  type: z.literal('UPDATE_COMMITMENT'),
  commitmentId: id,
  change: CommitmentChange,
});
type UpdateCommitment = z.infer<typeof UpdateCommitment>;

const ProposedChange = z.object({
  type: z.literal('UPDATE_COMMITMENT'),
  commitment_id: proposedName,
  change: z.enum(['cancel', 'acknowledge', 'move', 'snooze']),
  when: proposedTime.optional(),
});
type ProposedChange = z.infer<typeof ProposedChange>;

export const updateCommitment: ActionDefinition<UpdateCommitment> = {
  schema: UpdateCommitment,
  intention: (language) => messages[language].intentions.updateCommitment(),
  tool: {
    schema: ProposedChange,
    resolve: (context, proposed: ProposedChange) => ({
      type: 'UPDATE_COMMITMENT',
      commitmentId: proposed.commitment_id,
      change: changeOf(context, proposed),
    }),
  },
  authorize,
  execute,

  subjects({ commitments }, { commitmentId }) {
    const { asked = [] } = commitments.all.get(commitmentId) ?? {};
    return [commitmentId, ...asked.flatMap(({ relayId }) => relayId ?? [])];
  },
  isSelfContained: ({ commitments }, { commitmentId }) => !touchesOthers(commitments, commitmentId),
  // What is cancelled may have been meant to give way to the refused one.
  dependsOn: (_, { change }, refused) =>
    change.kind === 'cancel' && refused.some(({ type }) => type === 'CREATE_COMMITMENT'),
  followsUp: ({ change }) => ['move', 'snooze', 'chase'].includes(change.kind),
  // A colleague's answer is only carried, and no model can give one.
  isHarmless: (_, { change }) => change.kind === 'answer',
  confirmation,
  words: (_, { change }) => ('words' in change ? change.words : ''),
  label(context, { commitmentId }) {
    const commitment = context.state.commitments.all.get(commitmentId);
    if (!commitment || !isVisible(context, scopeOfCommitment(commitment))) return undefined;
    return messages[context.locale.language].labels.reminder({
      what: shorten(commitment.description),
    });
  },
  summary: ({ change, commitmentId }) => `${change.kind} ${commitmentId}`,
};

function confirmation(
  { state, locale }: ApprovalView,
  { commitmentId, change }: UpdateCommitment,
): string[] {
  const commitment = mustGet(state.commitments.all, commitmentId, 'commitment');
  const { description, recurrence } = commitment;
  const say = messages[locale.language].confirmation;
  const due = describeDue({ dueAt: toInstant(commitment.dueAt), recurrence }, locale);
  const reminder = say.reminder({ what: quoted(shorten(description)), due });
  const chasing = 'chase' in change && change.chase ? [willChase(locale, change.chase)] : [];
  switch (change.kind) {
    case 'move':
      return [say.move({ reminder, when: describeDue(change, locale) }), ...chasing];
    case 'snooze':
      return [
        say.snooze({ reminder, when: describeDue({ dueAt: change.until }, locale) }),
        ...chasing,
      ];
    case 'answer':
      return [reminder, quoted(change.words)];
    default:
      return [say[change.kind]({ reminder }), ...chasing];
  }
}

function changeOf(context: ProposalContext, { change, when }: ProposedChange): CommitmentChange {
  if (change === 'cancel' || change === 'acknowledge') return { kind: change };
  if (when === undefined) throw new Malformed(`"${change}" needs "when".`);
  const schedule = scheduleOf(context, when);
  return change === 'move'
    ? { kind: change, ...schedule }
    : { kind: change, until: schedule.dueAt };
}

function authorize(context: RuleContext, action: UpdateCommitment): Ruling {
  const { state, authority } = context;
  if (!authority.attended) return refuse(authority.person ? 'unattended' : 'needs-a-person');
  const commitment = state.commitments.all.get(action.commitmentId);
  if (!commitment) return refuse('commitment-ended');
  if (!mayName(context, scopeOfCommitment(commitment))) return refuse('not-the-owner');

  const is = (person: string) => isSamePerson(state.config, authority.person, person);
  const { kind } = action.change;
  const objection = objectionInDigest(commitment, action.change);
  if (objection) return refuse(objection);
  if (kind === 'answer') {
    const length = (commitment.answer?.words.length ?? 0) + action.change.words.length;
    if (length > MAX_ANSWER_CHARACTERS) return refuse('answer-too-long');
    return commitment.requester && is(commitment.owner.person)
      ? allow('own-item')
      : refuse('not-the-owner');
  }
  // What belongs to a task ends with it, unless the colleague who was asked answers.
  const askedOfThem = commitment.kind === 'relay' && is(commitment.owner.person);
  if (commitment.taskId !== undefined && !askedOfThem) return refuse('not-permitted');
  // Only the receipt of its answer fulfils a promise.
  if (commitment.kind === 'promise' && kind === 'acknowledge') return refuse('not-permitted');
  if (commitment.kind === 'promise' && repeats(action.change)) {
    return refuse('no-repeating-follow-up');
  }
  if (partiesTo(commitment).some(is)) return allow('own-item');
  return oversees(context) ? allow('manager') : refuse('not-the-owner');
}

function repeats(change: CommitmentChange): boolean {
  const isChased = 'chase' in change && change.chase !== undefined;
  return isChased || (change.kind === 'move' && change.recurrence !== undefined);
}

function execute(context: ActionContext, { commitmentId, change }: UpdateCommitment): ActionResult {
  const { state, emit, locale, ports } = context;
  const commitment = mustGet(state.commitments.all, commitmentId, 'commitment');
  if (commitment.kind === 'digest') return changeDigest(context, commitment, change);
  if (commitment.digestId !== undefined) return answerOrDecline(context, commitment, change);
  const asResult = ports.resultOfColleague(context, commitment, change);
  if (asResult) return asResult;
  const changed = applyChange(context, commitment, change);
  const reported = reportBack(context, commitment, change);
  if (change.kind === 'chase' || change.kind === 'answer') return together([changed, reported]);

  const outdated = undelivered(state, commitment);
  const onItsWay = outdated.some((message) => carrierOf(state.outbox, message).phase === 'sending');
  return together([
    { facts: withdraw(emit, outdated), lines: [] },
    changed,
    chaseAlongside(context, commitment, 'chase' in change ? change.chase : undefined),
    reported,
    { facts: [], lines: onItsWay ? [messages[locale.language].reminder.tooLate()] : [] },
  ]);
}
