import { findParticipant, looksPasted, quotedLine, tailOf } from '@onduty/conversations';
import { saying } from '@onduty/delivery';
import {
  localeOf,
  type Action,
  type ActionOf,
  type Employee,
  type Language,
  type Received,
  type Tick,
  type Turn,
} from '@onduty/kernel';
import {
  MAX_LISTED,
  readAgendaRequest,
  readUndo,
  readWhereabouts,
  withoutAddress,
} from '@onduty/language';
import {
  afterRelocating,
  canBeUndone,
  changesZone,
  describeZone,
  lastChangeOf,
  relocating,
  situationOf,
} from '@onduty/reminders';
import { shorten } from '@onduty/text';
import { comingPeriod, findWhen, hasDate } from '@onduty/time';
import { showingAgenda } from '../actions/show-agenda.js';
import { messages } from '../messages/index.js';
import type { DecisionData } from './trigger.js';
import { understand } from './understand.js';

interface Heard {
  state: Employee;
  message: Received;
  turn: Turn;
  tick: Tick;
  text: string;
  sentAt: number;
}

/** Like commands, these are turns of their own: what follows them is read in the state that they leave. */
export function everydayRequest(
  state: Employee,
  message: Received,
  turn: Turn,
  tick: Tick,
): DecisionData | undefined {
  if (looksPasted(message.data.text)) return undefined;
  const text = withoutAddress(message.data.text, state.config.name);
  const heard = { state, message, turn, tick, text, sentAt: Date.parse(message.data.sentAt) };
  return undoing(heard) ?? askingForAgenda(heard) ?? tellingZone(heard);
}

function decided(
  { message, turn }: Heard,
  language: Language,
  intent: string,
  action: Action,
  dialogue?: Turn['dialogue'],
): DecisionData {
  return {
    inputs: [message.id],
    by: 'rules',
    intent,
    decision: 'REPLY',
    reason: 'The message has a direct answer',
    actions: [action],
    turn: { ...turn, speaker: { ...turn.speaker, language }, dialogue },
  };
}

function undoing(heard: Heard): DecisionData | undefined {
  const { state, message, turn, tick, text } = heard;
  const request = readUndo(text);
  if (!request) return undefined;
  const { language, act } = request;
  const change = lastChangeOf(state, turn, tick.now);
  const {
    dialogue,
    dialogueAt = 0,
    offer,
  } = findParticipant(state, turn.address, turn.speaker.person) ?? {};

  // Straight after a question, it takes back the request that raised it.
  const isAsked =
    dialogue?.questions !== undefined &&
    dialogue.focus.length === 0 &&
    dialogueAt > (change?.at ?? 0);
  if (isAsked || offer) return undefined;
  const mayMeanOther = !change || !canBeUndone(change) || (change.isTalkedOver && !act);
  if (state.config.model && mayMeanOther && hasTalkedToModel(heard)) return undefined;

  const acts = [...(change?.items.values() ?? [])].map((item) => item.act);
  const namesOther = act !== undefined && !acts.includes(act) && !(act === 'zone' && change?.zone);
  const quotesOlder = (quotedLine(state, message)?.at ?? Infinity) < (change?.at ?? 0);
  if (change && (namesOther || quotesOlder))
    return decided(heard, language, 'undo', saying(messages[language].notTheLastChange()));

  const focus = [...(change?.items ?? [])]
    .filter(([, item]) => item.act !== 'zone')
    .map(([id]) => id);
  return decided(
    heard,
    language,
    'undo',
    { type: 'UNDO', changeId: change?.id },
    { ...dialogue, movedTo: undefined, focus: focus.slice(0, MAX_LISTED) },
  );
}

/** Whether the last thing that they wrote here was for a model, which then knows what "that" is. */
function hasTalkedToModel({ state, turn }: Heard): boolean {
  const tail = tailOf(state, turn.address);
  const last = tail.findLast(({ person }) => person === turn.speaker.person);
  return last !== undefined && !last.handledByRules;
}

function askingForAgenda(heard: Heard): DecisionData | undefined {
  const { state, turn, tick, text, sentAt } = heard;
  const request = readAgendaRequest(text, sentAt);
  if (!request) return undefined;
  const { zone, calendar, itinerary } = situationOf(state, turn.address, turn.speaker, tick);
  const period = comingPeriod(request.when, { now: sentAt, zone, calendar, itinerary });
  if (!period) return undefined;

  const action = showingAgenda(state, turn, period, tick);
  const { listed } = action;
  // A number now means one of these, and no longer an answer to "which one?".
  const questions = findParticipant(
    state,
    turn.address,
    turn.speaker.person,
  )?.dialogue?.questions?.filter(({ kind }) => kind !== 'which');
  return decided(heard, request.language, 'agenda', action, {
    focus: listed,
    listed,
    ...(questions?.length && { questions }),
  });
}

function tellingZone(heard: Heard): DecisionData | undefined {
  const { state, message, turn, tick, text, sentAt } = heard;
  // In a reply to a colleague's reminder, it is an excuse for that colleague to read.
  const isAnswer = quotedLine(state, message)?.commitmentIds.some(
    (id) => state.commitments.all.get(id)?.kind === 'relay',
  );
  const said = isAnswer ? undefined : readWhereabouts(text, sentAt);
  if (!said) return undefined;
  const { language, rest } = said;
  const answer = (content: string) => decided(heard, language, 'set_zone', saying(content));
  if (said.kind === 'ask')
    return rest
      ? undefined
      : answer(describeZone({ ...localeOf(turn.speaker, tick.now), language }));
  if (said.kind === 'unclear') {
    const isOurs = rest === '' && !state.config.model;
    return isOurs
      ? answer(messages[language].whichZone({ place: shorten(said.place) }))
      : undefined;
  }

  const action = relocating(state, turn.speaker, said, sentAt);
  if (!action) return undefined;
  const isNews = changesZone(state, action, sentAt);
  // "I'm back" may be from lunch.
  if (!isNews && (rest !== '' || said.kind === 'return')) return undefined;
  if (!isNews && said.kind === 'stay' && state.config.model) return undefined;
  if (rest === '') return decided(heard, language, 'set_zone', action);
  return said.kind === 'return' ? undefined : withReminders(heard, action, rest);
}

/** "I'm in London this week, remind me at 9 to call Sam" is both, or is left to be read as a whole. */
function withReminders(
  heard: Heard,
  action: ActionOf<'SET_ZONE'>,
  rest: string,
): DecisionData | undefined {
  const { message, tick, sentAt } = heard;
  const { state, turn } = afterRelocating(heard.state, heard.turn, action, sentAt);
  // "I'm in Tokyo next week. Remind me at 9" leaves the day in doubt.
  const isAhead = turn.speaker.zone === heard.turn.speaker.zone;
  if (isAhead && !hasDate(findWhen(rest)?.when ?? {})) return undefined;

  const remainder = { ...message, data: { ...message.data, text: rest, mentioned: true } };
  const { settled, leftOver } = understand(state, [remainder], turn, tick);
  const sets = settled.actions.some(({ type }) => type === 'CREATE_COMMITMENT');
  const asksWhen = settled.turn.dialogue?.questions?.some(
    (one) => one.kind === 'when' && one.sourceEventId === message.id,
  );
  if (leftOver || !(sets || asksWhen)) return undefined;
  return { ...settled, actions: [action, ...settled.actions] };
}
