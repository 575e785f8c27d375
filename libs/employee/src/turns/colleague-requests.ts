import { looksPasted, quotedLine, tailOf } from '@onduty/conversations';
import { grantToWrite, offerOf, saying } from '@onduty/delivery';
import { join } from '@onduty/i18n';
import {
  entryOf,
  HOUR_MS,
  toInstant,
  type Action,
  type Employee,
  type Offer,
  type Received,
  type Tick,
  type Turn,
} from '@onduty/kernel';
import { readColleagueRequest, withoutLeadingName, type ColleagueRequest } from '@onduty/language';
import { approversFor, colleaguesOf, nameOf, personOf, viewerOfTurn } from '@onduty/people';
import { commitmentsVisible } from '@onduty/reminders';
import { mergeWatch, pullAt } from '@onduty/routines';
import { maskSecrets } from '@onduty/secrets';
import { isQuotedFrom, linksIn } from '@onduty/text';
import { messages } from '../messages/index.js';
import { heldFor } from './asking-first.js';
import type { DecisionData } from './trigger.js';

/** A longer message is too much to repeat in a chase. */
const LONGEST_SUBJECT = 200;

interface Context {
  state: Employee;
  message: Received;
  /** The rest of its burst. */
  before: Received[];
  turn: Turn;
  tick: Tick;
}

type Request<Kind> = Extract<ColleagueRequest, { kind: Kind }>;
type Settled = Pick<DecisionData, 'intent' | 'decision' | 'reason' | 'actions'> & { offer?: Offer };

export function colleagueRequestIn(
  state: Employee,
  { data }: Received,
  turn: Turn,
): ColleagueRequest | undefined {
  return requestIn(state, turn, data.text, Date.parse(data.sentAt));
}

function requestIn(state: Employee, turn: Turn, text: string, now: number) {
  const { name, calendar, destinations } = state.config;
  const places = Object.keys(destinations).map((key) => ({ key, names: [key] }));
  return readColleagueRequest(maskSecrets(withoutLeadingName(text, name)), {
    now,
    zone: turn.speaker.zone,
    calendar,
    colleagues: () => [...colleaguesOf(state.config, turn.speaker.person), ...places],
  });
}

/** What a request comes to. Undefined leaves it to the other rules, and then to a model. */
export function settleRequest(context: Context, request: ColleagueRequest): Settled | undefined {
  const { state, turn } = context;
  if (request.kind === 'remind-if') return remindIf(context, request);
  if (!personOf(state.config, turn.speaker.person)) return undefined;
  if (request.kind === 'await-merge') return awaitMerge(context, request);

  const namesakes = request.who.find((candidates) => candidates.length > 1);
  if (namesakes) {
    const names = namesakes.map(({ key }) => `${nameOf(state.config, key)} (${key})`);
    return ask(context, (say) => say.namesakes({ people: join(names, 'comma', request.language) }));
  }
  const named = [...new Set(request.who.flat().map(({ key }) => key))];
  const arePeople = named.every((key) => personOf(state.config, key));
  if (request.kind === 'collect') return arePeople ? collect(context, request, named) : undefined;

  // Words cannot be unsent, so for them "her" is nobody from an earlier talk.
  const since = request.kind === 'tell' ? context.tick.now - HOUR_MS : 0;
  const people = named.length > 0 ? named : justNamed(context, since);
  if (people.length === 0) return ask(context, (say) => say.whom());
  if (request.kind === 'tell') return tell(context, request, people);
  return arePeople ? chase(context, request, people) : undefined;
}

/** A model may know what the rules would have to ask. */
function ask(
  { state, turn }: Context,
  word: (say: (typeof messages)['en']['colleagues']) => string,
): Settled | undefined {
  if (state.config.model) return undefined;
  const actions = [saying(word(messages[turn.speaker.language].colleagues))];
  return { intent: 'other', decision: 'ASK_HUMAN', reason: 'The request is incomplete', actions };
}

/** What people wrote here before the request, oldest first. */
function earlierLines({ state, turn, before }: Context) {
  const tail = tailOf(state, turn.address);
  const { person } = turn.speaker;
  return [
    ...tail.filter((line) => line.person !== undefined && line.group === turn.address.group),
    ...before.map(({ data, at }) => ({ person, text: data.text, at: Date.parse(at) })),
  ];
}

function lastOwnWords(context: Context, since = 0): string {
  const { person } = context.turn.speaker;
  const text =
    earlierLines(context).findLast((line) => line.person === person && line.at >= since)?.text ??
    '';
  return looksPasted(text) ? '' : text;
}

/** "Him" or "her" is the one colleague whom the speaker's last message names. */
function justNamed(context: Context, since = 0): string[] {
  const text = lastOwnWords(context, since);
  const named = colleaguesOf(context.state.config, context.turn.speaker.person).filter(
    ({ names }) => names.some((name) => isQuotedFrom(name.replace(/ .*/, ''), text)),
  );
  return named.length === 1 ? named.map(({ key }) => key) : [];
}

function tell(context: Context, request: Request<'tell'>, readers: string[]): Settled | undefined {
  const { state, turn } = context;
  const { person } = turn.speaker;
  if (!request.isCertain && state.config.model) return undefined;

  const authority = { person, operator: false, attended: true };
  const held = readers.map((to) => {
    const action: Action = { type: 'SEND_MESSAGE', to, content: request.words, signed: true };
    const lacksGrant = entryOf(state.config.destinations, to) && !grantToWrite(state, person, to);
    const approvers = lacksGrant ? approversFor({ state, authority }) : [];
    return heldFor(
      state,
      action,
      [to],
      approvers.filter((approver) => approver !== person),
    );
  });
  const common = { intent: 'tell', reason: 'They gave a message for somebody else' };
  if (request.isCertain && held.every(({ approvers = [] }) => approvers.length === 0))
    return { ...common, decision: 'REPLY', actions: held.map(({ action }) => action) };
  const offer = offerOf(state, turn, held);
  return { ...common, decision: 'ASK_HUMAN', actions: [saying(offer.question)], offer };
}

function collect(
  context: Context,
  { subject, deadline, to }: Request<'collect'>,
  named: string[],
): Settled | undefined {
  const { message, turn, tick } = context;
  if (to === (turn.address.group ? 'me' : 'group')) return ask(context, (say) => say.onlyHere());
  if (!deadline) return ask(context, (say) => say.byWhen());
  const action: Action = {
    type: 'COLLECT_ANSWERS',
    commitmentId: tick.newId(),
    question: subject,
    from: named.length > 0 ? named : undefined,
    dueAt: toInstant(deadline.dueAt),
    recurrence: deadline.recurrence,
    sourceEventId: message.id,
  };
  return scheduled('collect', 'They asked for answers to be collected', [action]);
}

function chase(context: Context, request: Request<'chase'>, people: string[]): Settled {
  const { message, tick } = context;
  const actions = people.map((colleague): Action => ({
    type: 'CREATE_COMMITMENT',
    commitmentId: tick.newId(),
    ...(request.subject ? { description: request.subject } : lastAskedOf(context, colleague)),
    dueAt: toInstant(request.deadline.dueAt),
    sourceEventId: message.id,
    colleague,
    condition: { kind: 'unanswered' },
  }));
  return scheduled('create_reminder', 'A colleague is to be chased unless they answer', actions);
}

/** Only words that were already meant for the colleague: a message, a question in a group, a relay. */
function lastAskedOf(context: Context, colleague: string) {
  const { state, turn, tick } = context;
  const text = lastOwnWords(context);
  const said = requestIn(state, turn, text, tick.now);
  const isNamed = justNamed(context).includes(colleague);
  if (isNamed && said?.kind === 'tell' && said.isCertain) return { description: said.words };

  const isInGroup = turn.address.group && withoutLeadingName(text, state.config.name) === text;
  const [opening = ''] = text.split(/[,，:： ]/);
  const isAddressedToThem = colleaguesOf(state.config, turn.speaker.person).some(
    ({ key, names }) => key === colleague && names.some((name) => isQuotedFrom(opening, name)),
  );
  if (isInGroup && isAddressedToThem && text.length <= LONGEST_SUBJECT)
    return { description: maskSecrets(text) };

  const [relay] = commitmentsVisible(state, viewerOfTurn(turn), tick.now)
    .filter(({ owner, taskId, answered }) => owner.person === colleague && !taskId && !answered)
    .sort((one, other) => other.scheduledAt - one.scheduledAt);
  return { description: relay?.description ?? '', outsideText: relay?.outsideText };
}

/** With no model to check it, the reminders' own rules say so, and set it regardless. */
function remindIf(
  { state, message, tick }: Context,
  { condition: words, deadline }: Request<'remind-if'>,
): Settled | undefined {
  if (!state.config.model) return undefined;
  const action: Action = {
    type: 'CREATE_COMMITMENT',
    commitmentId: tick.newId(),
    description: words,
    dueAt: toInstant(deadline.dueAt),
    recurrence: deadline.recurrence,
    sourceEventId: message.id,
    condition: { kind: 'stated', words },
  };
  return scheduled('create_reminder', 'A reminder has a condition', [action]);
}

function awaitMerge(context: Context, { link }: Request<'await-merge'>): Settled | undefined {
  const { state, message, tick } = context;
  const quoted = message.data.quoted?.text ?? quotedLine(state, message)?.text;
  // "This" is what they quote, or else the last link that anybody wrote here.
  const texts = quoted === undefined ? earlierLines(context).map(({ text }) => text) : [quoted];
  const links = link ? [link] : (texts.map(linksIn).findLast(({ length }) => length > 0) ?? []);
  const [pull, ...others] = links.flatMap((one) => pullAt(one) ?? []);
  if (!pull || others.length > 0) return ask(context, (say) => say.whichPull());
  return scheduled('routine', 'It concerns a routine', [mergeWatch(state, pull, tick.newId())]);
}

function scheduled(intent: string, reason: string, actions: Action[]): Settled {
  return { intent, decision: 'SCHEDULE_FOLLOWUP', reason, actions };
}
