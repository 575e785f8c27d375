import { hasFile } from '@onduty/attachments';
import {
  findParticipant,
  isAddressed,
  isForward,
  isUnreadable,
  looksPasted,
  MESSAGES_PER_MINUTE,
} from '@onduty/conversations';
import {
  following,
  type Action,
  type Employee,
  type LogEvent,
  type Received,
  type Tick,
  type Turn,
} from '@onduty/kernel';
import { readCommand } from '@onduty/language';
import { speakerOf } from '@onduty/people';
import { hasSkillKeyword } from '@onduty/skills';
import { messages } from '../messages/index.js';
import { askingFirst } from './asking-first.js';
import { offeringToAskManager } from './asking-manager.js';
import { isListenedFor, noiseIn } from './attention.js';
import { actionFor, gestureIn } from './commands.js';
import { everydayRequest } from './everyday.js';
import { answerToOffer, repeatingOffer } from './offers.js';
import { understandUpToProcedure } from './procedures.js';
import { answerToQuestion, namesQuestion } from './questions.js';
import type { DecisionData, Reading, Understood } from './trigger.js';

const idsOf = (messages: Received[]) => messages.map(({ id }) => id);

/** Reads one sender's burst. A command is a turn of its own, so the reading stops at one. */
export function readBurst(state: Employee, burst: Received[], tick: Tick): Reading {
  const ignored: LogEvent[] = [];
  const spoken: Received[] = [];
  for (const [index, message] of burst.entries()) {
    const noise = noiseIn(state, message);
    if (noise) {
      ignored.push(decided(message, silence([message], 'noise', noise), tick));
      continue;
    }
    if (spoken.length > 0 && namesQuestion(state, message)) break;
    const reply =
      spoken.length === 0 &&
      answerToQuestion(state, message, burst.slice(index + 1), turnOf(state, message), tick);
    if (reply) return { events: [...ignored, decided(message, reply, tick)] };
    const command = commandIn(state, message, tick);
    if (command && spoken.length === 0) {
      const settled = mindingPastes(state, [message], message, command, tick);
      return { events: [...ignored, decided(message, settled, tick)] };
    }
    if (command) break;
    const answer =
      spoken.length === 0 &&
      answerToOffer(state, message, burst.slice(index + 1), turnOf(state, message));
    if (answer) {
      const cause = inTraceOfQuestion(state, message, answer.settled.turn);
      const { events, trigger } = withModel(state, [message], cause, answer, tick);
      return { events: [...ignored, ...events], trigger };
    }
    spoken.push(message);
  }

  const { events, trigger } = readSpoken(state, spoken, tick);
  return { events: [...ignored, ...events], trigger };
}

function decided(cause: Received, data: DecisionData, tick: Tick): LogEvent {
  return following(cause, tick)('decision.made', data);
}

/** Where a paste begins and ends cannot always be told, so the rules ask first as a model does. */
function mindingPastes(
  state: Employee,
  read: Received[],
  cause: Received,
  data: DecisionData,
  tick: Tick,
): DecisionData {
  if (!data.turn || !read.some((message) => looksPasted(message.data.text))) return data;
  const marked: DecisionData = { ...data, turn: { ...data.turn, outsideText: true } };
  return askingFirst(state, following(cause, tick)('decision.made', marked), tick.now);
}

/** A request and the answer to the question that it raised are one piece of work. */
function inTraceOfQuestion(state: Employee, message: Received, turn: Turn): Received {
  const asked = findParticipant(state, turn.address, turn.speaker.person)?.askedByModel;
  return { ...message, traceId: asked?.traceId ?? message.traceId };
}

function silence(messages: Received[], intent: string, reason: string): DecisionData {
  return { inputs: idsOf(messages), by: 'rules', intent, decision: 'IGNORE', reason, actions: [] };
}

function turnOf(state: Employee, message: Received): Turn {
  const { origin, data } = message;
  if (origin.kind !== 'person') throw new Error('only a person has a turn');
  const externalId = data.address.group ? data.externalId : undefined;
  const speaker = speakerOf(state, message, origin.person);
  return { address: data.address, speaker, externalId, viaToken: data.viaToken };
}

function commandIn(state: Employee, message: Received, tick: Tick): DecisionData | undefined {
  if (message.data.throttled) {
    const turn = turnOf(state, message);
    const content = messages[turn.speaker.language].throttled({ limit: MESSAGES_PER_MINUTE });
    return commanded(message, turn, 'throttled', { type: 'SEND_MESSAGE', content });
  }
  const gesture = gestureIn(message);
  if (gesture) return commanded(message, turnOf(state, message), 'gesture', gesture);

  if (!isAddressed(state, message)) return undefined;
  const heard = turnOf(state, message);
  const command = readCommand(message.data.text, state.config.name);
  if (!command) return everydayRequest(state, message, heard, tick);
  const turn = { ...heard, speaker: { ...heard.speaker, language: command.language } };
  const action = actionFor(command, { state, message, turn, ...tick });
  return action && commanded(message, turn, command.kind, action);
}

function commanded({ id }: Received, turn: Turn, intent: string, action: Action): DecisionData {
  return {
    inputs: [id],
    by: 'rules',
    intent,
    decision: 'REPLY',
    reason: 'A command',
    actions: [action],
    turn,
  };
}

function readSpoken(state: Employee, messages: Received[], tick: Tick): Reading {
  const [first] = messages;
  if (!first) return { events: [] };
  if (messages.every(isUnreadable)) return readFiles(state, first, messages, tick);
  const opening = messages.find((message) => !isForward(message) && isAddressed(state, message));
  if (opening) {
    const understood = understandUpToProcedure(state, messages, turnOf(state, opening), tick);
    const answer = messages.length === 1 ? repeatingOffer(state, opening, understood) : understood;
    return withModel(state, messages, opening, answer, tick);
  }
  if (!first.data.address.group)
    return { events: [decided(first, cannotRead(state, first, messages, 'forwarded'), tick)] };

  const settled = silence(messages, 'none', 'not addressed');
  const listens = state.config.model && !state.governance.paused;
  const picked =
    listens && messages.find((one) => isListenedFor(state, one) || hasSkillKeyword(state, one));
  if (!picked) return { events: [decided(first, settled, tick)] };
  const turn: Turn = { ...turnOf(state, picked), overheard: true };
  return {
    events: [],
    trigger: { kind: 'message', cause: picked, turn, settled, messages, commitments: [] },
  };
}

/** A burst with no words. A model may look at its files, if they were sent to the employee. */
function readFiles(state: Employee, first: Received, burst: Received[], tick: Tick): Reading {
  const opening = burst.find((message) => isAddressed(state, message));
  if (!opening || !state.config.model || !burst.some(hasFile))
    return { events: [decided(first, cannotRead(state, first, burst, 'unreadable'), tick)] };
  const settled = { ...silence(burst, 'other', 'It has only files'), turn: turnOf(state, opening) };
  return withModel(state, burst, opening, { settled, leftOver: true }, tick);
}

/** A group shares pictures all day, and is not told each time that the employee cannot see them. */
function cannotRead(
  state: Employee,
  first: Received,
  burst: Received[],
  why: 'unreadable' | 'forwarded',
): DecisionData {
  const quietly = silence(burst, why, "It has no words of its sender's");
  const isAsked = why === 'unreadable' && burst.some(({ data }) => data.mentioned);
  if (first.data.address.group && !isAsked) return quietly;

  const turn = turnOf(state, first);
  const content = messages[turn.speaker.language][why]();
  return { ...quietly, decision: 'REPLY', actions: [{ type: 'SEND_MESSAGE', content }], turn };
}

/** What the rules settled, with a turn for the model if something is left for it. */
function withModel(
  state: Employee,
  messages: Received[],
  opening: Received,
  understood: Understood,
  tick: Tick,
): Reading {
  const minded = mindingPastes(state, messages, opening, understood.settled, tick);
  const settled = offeringToAskManager(
    state,
    { ...opening, type: 'decision.made', data: minded },
    tick.now,
  );
  if (!state.config.model || !understood.leftOver)
    return { events: [decided(opening, settled, tick)] };

  const { turn = understood.settled.turn } = settled;
  const cause = inTraceOfQuestion(state, opening, turn);
  return {
    events: [],
    trigger: { kind: 'message', cause, turn, settled, messages, commitments: [] },
  };
}

/** Takes a burst that cannot be decided out of the way, and tells its sender if they expect it. */
export function setBurstAside(
  state: Employee,
  burst: [Received, ...Received[]],
  reason: string,
  tick: Tick,
): LogEvent[] {
  const [first] = burst;
  const setAside = following(first, tick)('input.set_aside', { inputs: idsOf(burst), reason });
  const quietly = silence(burst, 'none', 'set aside');

  // Only flags are read here, since reading the words may be what failed.
  const expectsAnswer = burst.some(({ data }) => !data.address.group || data.mentioned);
  if (first.origin.kind !== 'person' || !expectsAnswer)
    return [setAside, decided(first, quietly, tick)];
  const turn = turnOf(state, first);
  const apology = {
    type: 'SEND_MESSAGE',
    content: messages[turn.speaker.language].setAside(),
  } as const;
  return [
    setAside,
    decided(first, { ...quietly, decision: 'REPLY', actions: [apology], turn }, tick),
  ];
}
