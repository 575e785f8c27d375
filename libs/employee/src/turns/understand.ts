import { filesMeant, hasFile } from '@onduty/attachments';
import {
  findParticipant,
  isAddressed,
  isForward,
  looksPasted,
  quotedLine,
  splitPasted,
  type MessageContext,
} from '@onduty/conversations';
import { offerOf, saying, type Held } from '@onduty/delivery';
import type { Action, Employee, Received, Tick, Turn } from '@onduty/kernel';
import {
  languageOfText,
  readTaskRemark,
  withoutLeadingName,
  type Utterance,
} from '@onduty/language';
import { answerToRelay, emptyDialogue, situationOf, type Answer } from '@onduty/reminders';
import { routineActions } from '@onduty/routines';
import { maskSecrets } from '@onduty/secrets';
import {
  likelyTaskActions,
  plainTaskActions,
  readersOfWork,
  splitAtHandover,
  withFiles,
} from '@onduty/tasks';
import { messages } from '../messages/index.js';
import { heldFor } from './asking-first.js';
import { converseAroundQuotes, quoteFor } from './quotes.js';
import type { DecisionData, Understood } from './trigger.js';

const ROUTINE = { intent: 'routine', decision: 'REPLY', reason: 'It concerns a routine' } as const;

/** What the rules make of messages that are for the employee: routines, tasks, and then reminders. */
export function understand(
  state: Employee,
  messages: Received[],
  heard: Turn,
  tick: Tick,
): Understood {
  const situation = situationOf(state, heard.address, heard.speaker, tick);
  const all = messages
    .filter((one) => !isForward(one))
    .map((one) => ({ ...utteranceOf(state, one), quoted: quoteFor(state, one, messages, heard) }))
    .flatMap((one) => (looksPasted(one.text) ? one : splitAtHandover(state, one, situation)));
  const saidIn = ({ text, sentAt }: Utterance): MessageContext => {
    const turn = {
      ...heard,
      speaker: { ...heard.speaker, language: languageOfText(text) ?? heard.speaker.language },
    };
    return {
      state,
      turn,
      // Only a reminder may keep a code.
      text: maskSecrets(withoutLeadingName(text, state.config.name)),
      sentAt,
      ...tick,
    };
  };

  const handingOverFiles = (action: Action) =>
    action.type === 'CREATE_TASK'
      ? withFiles(action, filesMeant(state, { turn: heard, messages }, tick.now))
      : action;

  const hasWork = state.tasks.open.size > 0 || Object.keys(state.config.executors).length > 0;
  const texts = all.map(({ text }) => text);
  const aboutRoutines = new Set<Action>();
  const guesses = new Set<Action>();
  const readings = all.map((utterance, index) => {
    if (!utterance.addressed) return [];
    const { typed, pasted } = splitPasted(utterance.text);
    const forRoutines = routineActions(
      saidIn({ ...utterance, text: typed }),
      texts.slice(0, index),
    );
    for (const action of forRoutines) aboutRoutines.add(action);
    if (forRoutines.length > 0 || !hasWork) return forRoutines;
    const plain = plainTaskActions(saidIn(utterance)).map(handingOverFiles);
    if (plain.length > 0) return plain;
    if (utterance.about.some((id) => state.commitments.all.get(id)?.kind === 'relay')) return [];
    const likely = likelyTaskActions(saidIn(utterance)).map(handingOverFiles);
    // A keyword in a paste asks for nothing.
    if (pasted !== undefined && likely.some(({ type }) => type === 'CREATE_TASK')) {
      if (likelyTaskActions(saidIn({ ...utterance, text: typed })).length === 0) return [];
    }
    for (const action of likely) guesses.add(action);
    if (likely.length === 0) return [];
    return converseAroundQuotes(state, [utterance], situation).intent === 'other' ? likely : [];
  });
  const forTasks = withdrawing(all, readings, saidIn);
  const taskActions = joined(forTasks.flatMap((actions) => actions ?? []));
  const rest = all.filter((_, index) => forTasks[index]?.length === 0);

  const answer = rest.some(({ addressed }) => addressed)
    ? converseAroundQuotes(state, rest, situation)
    : aboutTasks(all, heard);
  const { language, dialogue, leftOver = false, ...decided } = answer;
  const turn = { ...heard, speaker: { ...heard.speaker, language }, dialogue };
  const settled = { ...decided, inputs: messages.map(({ id }) => id), by: 'rules' as const, turn };
  if (taskActions.length > 0) {
    const held = heldBack(state, turn, taskActions, guesses);
    const offer = held.length > 0 ? offerOf(state, turn, held) : undefined;
    const going = taskActions.filter((one) => !held.some(({ action }) => action === one));
    return {
      settled: {
        ...settled,
        ...(taskActions.every((one) => aboutRoutines.has(one)) ? ROUTINE : kindOf(taskActions)),
        actions: [...going, ...decided.actions, ...(offer ? [saying(offer.question)] : [])],
        turn: { ...turn, offer },
      },
      leftOver,
    };
  }

  const isWrite = (taskId: string) => state.tasks.all.get(taskId)?.writes === true;
  const relayed = answerToRelay(state, turn, rest, answer.intent, isWrite);
  if (relayed) {
    const { actions, offer, leftOver = false } = relayed;
    return {
      settled: {
        ...settled,
        intent: 'answer_relay',
        decision: offer ? 'ASK_HUMAN' : actions.length > 0 ? 'REPLY' : 'IGNORE',
        reason: offer ? 'It may be the answer that somebody awaits' : 'A colleague answered',
        actions,
        turn: { ...turn, offer },
      },
      leftOver,
    };
  }
  const asked = findParticipant(state, heard.address, heard.speaker.person)?.askedByModel;
  const isForModel = asked !== undefined || messages.some(bringsSomething);
  return { settled, leftOver: leftOver || (isForModel && answer.actions.length === 0) };
}

/** A file or a paste, or a quote with no more than a question mark. */
function bringsSomething(message: Received): boolean {
  const { text, quoted } = message.data;
  return hasFile(message) || looksPasted(text) || (quoted !== undefined && /^[\s?？]*$/.test(text));
}

/** A keyword, an "also…" or a next message is a guess, on which no private words go to a colleague. */
function heldBack(
  state: Employee,
  { address, speaker }: Turn,
  actions: Action[],
  guesses: Set<Action>,
): Held[] {
  if (address.group) return [];
  return actions
    .filter((action) => action.type === 'UPDATE_TASK' || guesses.has(action))
    .flatMap((action) => {
      const readers = readersOfWork(state, action, speaker.person);
      return readers.length > 0 ? heldFor(state, action, readers) : [];
    });
}

/**
 * In a burst, "never mind" takes back the request just before it, and leaves older tasks alone.
 * A request that was taken back becomes undefined, so that no other rule reads it.
 */
function withdrawing(
  utterances: Utterance[],
  readings: Action[][],
  saidIn: (utterance: Utterance) => MessageContext,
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
    const content = messages[turn.speaker.language].notStarted({ what: title });
    kept[index - 1] = undefined;
    kept[index] = [{ type: 'SEND_MESSAGE', content }];
  }
  return kept;
}

export function utteranceOf(state: Employee, message: Received): Utterance {
  return {
    eventId: message.id,
    text: message.data.text,
    sentAt: Date.parse(message.data.sentAt),
    addressed: isAddressed(state, message),
    about: quotedLine(state, message)?.commitmentIds ?? [],
  };
}

/** When everything was about tasks, no reminder is left for "that" to mean. */
function aboutTasks(utterances: Utterance[], { speaker }: Turn): Answer {
  const language =
    languageOfText(utterances.map(({ text }) => text).join('\n')) ?? speaker.language;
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
