import { emptyDialogue, type Action, type Moment, type Turn } from '@onduty/events';
import { converse, type Answer, type Utterance } from '@onduty/language';
import { readTaskRemark, withoutLeadingName } from '@onduty/speech';
import type { Employee, Received } from '@onduty/state';
import type { DecisionData } from '../occasion.js';
import { PHRASES } from '../phrases.js';
import { isAddressed, quotedLine } from './attention.js';
import { answerToRelay } from './relays.js';
import { routineActions } from './routines.js';
import { participantIn, situationOf } from './situation.js';
import { likelyTaskActions, plainTaskActions, type Said } from './tasks.js';

export interface Understood {
  settled: DecisionData & { turn: Turn };
  /** Something is left that a model could answer. */
  leftOver: boolean;
}

const ROUTINE = { intent: 'routine', decision: 'REPLY', reason: 'It concerns a routine' } as const;

/** What the rules make of messages that are for the employee: routines, tasks, and then reminders. */
export function understand(
  state: Employee,
  messages: Received[],
  heard: Turn,
  moment: Moment,
): Understood {
  const all = messages.map((message) => utteranceOf(state, message));
  const situation = situationOf(state, heard.address, heard.speaker, moment);
  const saidIn = ({ text, sentAt }: Utterance): Said => {
    const turn = {
      ...heard,
      speaker: { ...heard.speaker, language: languageOf(text) ?? heard.speaker.language },
    };
    return {
      state,
      turn,
      text: withoutLeadingName(text, state.config.name),
      sentAt,
      newId: moment.newId,
    };
  };

  const hasWork = state.tasks.open.size > 0 || Object.keys(state.config.executors).length > 0;
  const texts = all.map(({ text }) => text);
  const aboutRoutines = new Set<Action>();
  const readings = all.map((utterance, index) => {
    if (!utterance.addressed) return [];
    const forRoutines = routineActions(saidIn(utterance), texts.slice(0, index));
    for (const action of forRoutines) aboutRoutines.add(action);
    if (forRoutines.length > 0 || !hasWork) return forRoutines;
    const plain = plainTaskActions(saidIn(utterance));
    if (plain.length > 0) return plain;
    const likely = likelyTaskActions(saidIn(utterance));
    return likely.length > 0 && converse([utterance], situation).intent === 'other' ? likely : [];
  });
  const forTasks = withdrawing(all, readings, saidIn);
  const taskActions = joined(forTasks.flatMap((actions) => actions ?? []));
  const rest = all.filter((_, index) => forTasks[index]?.length === 0);

  const answer = rest.some(({ addressed }) => addressed)
    ? converse(rest, situation)
    : aboutTasks(all, heard);
  const { language, dialogue, leftOver = false, ...decided } = answer;
  const turn = { ...heard, speaker: { ...heard.speaker, language }, dialogue };
  const settled = { ...decided, inputs: messages.map(({ id }) => id), by: 'rules' as const, turn };
  if (taskActions.length > 0) {
    return {
      settled: {
        ...settled,
        ...(taskActions.every((one) => aboutRoutines.has(one)) ? ROUTINE : kindOf(taskActions)),
        actions: [...taskActions, ...decided.actions],
      },
      leftOver,
    };
  }

  const relayed = answerToRelay(state, turn, rest, answer.intent);
  if (relayed) {
    const decision = relayed.length > 0 ? 'REPLY' : 'IGNORE';
    return {
      settled: {
        ...settled,
        intent: 'answer_relay',
        decision,
        reason: 'A colleague answered',
        actions: relayed,
      },
      leftOver: false,
    };
  }
  const asked = participantIn(state, heard.address, heard.speaker.person)?.askedByModel;
  return { settled, leftOver: leftOver || (asked !== undefined && answer.actions.length === 0) };
}

/**
 * In a burst, "never mind" takes back the request just before it, and leaves older tasks alone.
 * A request that was taken back becomes undefined, so that no other rule reads it.
 */
function withdrawing(
  utterances: Utterance[],
  readings: Action[][],
  saidIn: (utterance: Utterance) => Said,
): (Action[] | undefined)[] {
  const kept: (Action[] | undefined)[] = [...readings];
  for (const [index, utterance] of utterances.entries()) {
    const before = readings[index - 1];
    if (!before || !utterance.addressed || !utterances[index - 1]?.addressed) continue;
    const { text, turn } = saidIn(utterance);
    if (readTaskRemark(text) !== 'cancel') continue;
    const [request] = before;
    if (!request) kept[index] = [];
    if (request?.type !== 'CREATE_TASK' && request?.type !== 'CREATE_ROUTINE') continue;
    const title = 'spec' in request ? (request.spec.title ?? request.routine) : request.title;
    const content = PHRASES[turn.speaker.language].notStarted(title);
    kept[index - 1] = undefined;
    kept[index] = [{ type: 'SEND_MESSAGE', content }];
  }
  return kept;
}

function utteranceOf(state: Employee, message: Received): Utterance {
  return {
    eventId: message.id,
    text: message.data.text,
    sentAt: Date.parse(message.data.sentAt),
    addressed: isAddressed(state, message),
    about: quotedLine(state, message)?.commitmentIds ?? [],
  };
}

function languageOf(text: string) {
  if (/\p{Script=Han}/u.test(text)) return 'zh';
  return /[a-z]+\s+[a-z]+/i.test(text) ? 'en' : undefined;
}

/** When everything was about tasks, no reminder is left for "that" to mean. */
function aboutTasks(utterances: Utterance[], { speaker }: Turn): Answer {
  const language = languageOf(utterances.map(({ text }) => text).join('\n')) ?? speaker.language;
  return {
    intent: 'other',
    decision: 'IGNORE',
    reason: '',
    actions: [],
    language,
    dialogue: emptyDialogue,
  };
}

/** A decision changes a task once, so the words of a burst about one are put together. */
function joined(actions: Action[]): Action[] {
  const kept: Action[] = [];
  for (const action of actions) {
    const index = kept.findIndex(
      (other) =>
        other.type === 'UPDATE_TASK' &&
        action.type === 'UPDATE_TASK' &&
        other.taskId === action.taskId,
    );
    const earlier = kept[index];
    if (earlier?.type !== 'UPDATE_TASK' || action.type !== 'UPDATE_TASK') kept.push(action);
    else if ('words' in earlier.change && 'words' in action.change) {
      kept[index] = {
        ...earlier,
        change: { ...earlier.change, words: `${earlier.change.words}\n${action.change.words}` },
      };
    } else if (action.change.kind !== 'status') kept[index] = action;
  }
  return kept;
}

function kindOf(actions: Action[]): Pick<DecisionData, 'intent' | 'decision' | 'reason'> {
  const has = (type: Action['type']) => actions.some((action) => action.type === type);
  if (has('CREATE_TASK'))
    return { intent: 'create_task', decision: 'CREATE_TASK', reason: 'An executor was named' };
  if (has('UPDATE_TASK'))
    return { intent: 'update_task', decision: 'UPDATE_TASK', reason: 'It concerns an open task' };
  return {
    intent: 'create_task',
    decision: 'ASK_HUMAN',
    reason: 'The request is incomplete or unclear',
  };
}
