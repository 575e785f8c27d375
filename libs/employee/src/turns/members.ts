import type { Approval } from '@onduty/approvals';
import { quotedLine } from '@onduty/conversations';
import type { Action, Employee, Received, Turn } from '@onduty/kernel';
import type { Membership } from '@onduty/language';
import {
  attribution,
  hasChannel,
  memberOf,
  plainName,
  splitUser,
  strangerIn,
  type Named,
} from '@onduty/people';
import { messages } from '../messages/index.js';

/** For so long after their request was answered, "them" still means whoever made it. */
const JUST_SETTLED_MS = 10 * 60_000;
const CHOICES_LISTED = 10;

interface Heard {
  state: Employee;
  message: Received;
  turn: Turn;
}

/** Nothing, if the words may well be about something else. */
export function membershipAction(command: Membership, heard: Heard): Action | undefined {
  return command.kind === 'add_member' ? add(command, heard) : remove(command, heard);
}

function add({ who, name, isExplicit }: Membership, heard: Heard): Action | undefined {
  const { state, turn } = heard;
  const { config } = state;
  const identified = who === undefined ? undefined : identifiedBy(state, who);
  const adding = (one: Named): Action => ({
    type: 'ADD_MEMBER',
    user: one.person,
    name: plainName(name ?? one.name ?? '') || splitUser(one.person).userId,
  });
  if (identified) return adding(identified);
  // Only the manager may learn who has been asking.
  if (turn.speaker.person !== config.manager) return undefined;
  // Otherwise a stranger who is called "a reminder" would wait for the manager to say "add a reminder".
  if (!isExplicit && who !== undefined) return undefined;

  const meant =
    who === undefined
      ? justSpokenOf(heard)
      : strangersKnown(state).filter((one) => isCalled(one, who));
  const [only] = meant;
  if (only && meant.length === 1) return adding(only);
  // "Add Kim to the team" may be work for an executor.
  if (!isExplicit || (config.model && who !== undefined && !only)) return undefined;
  const { language } = turn.speaker;
  const choices = turn.address.group ? [] : meant.slice(0, CHOICES_LISTED);
  const lines = choices.map((one) => `- ${attribution(config, one, language)}`);
  const content = [messages[language].whomToAdd(), ...lines].join('\n');
  return { type: 'SEND_MESSAGE', content };
}

/** By their id, or by the code of something that they asked for. */
function identifiedBy(state: Employee, who: string): Named | undefined {
  const approval = state.approvals.byCode.get(who.toUpperCase());
  if (approval) return requestersOf(state, [approval])[0];
  if (!isUser(state, who)) return undefined;
  const known = strangersKnown(state).find(({ person }) => person === who);
  return { person: who, name: known?.name ?? state.people.profiles.get(who)?.name };
}

/** Those of whom the manager has been told, each under the name that was shown last. */
function strangersKnown(state: Employee): Named[] {
  const knocking = [...state.people.knocks].map(([person, { name }]) => ({ person, name }));
  return distinct([...knocking, ...requestersOf(state, [...state.approvals.all.values()])]);
}

/** As with a bare "approve", only a request that had reached them before they wrote. */
function justSpokenOf({ state, message, turn }: Heard): Named[] {
  if (turn.address.group) return [];
  const { all, settledAt } = state.approvals;
  const quoted = quotedLine(state, message);
  if (quoted)
    return requestersOf(
      state,
      [...all.values()].filter(({ messageIds }) => messageIds.includes(quoted.id)),
    );
  const since = Date.parse(message.at) - JUST_SETTLED_MS;
  const seen = [...all.values()].filter(
    ({ id, told }) =>
      told.get(turn.speaker.person)?.precededBy.includes(message.id) === false &&
      (settledAt.get(id) ?? Infinity) > since,
  );
  return distinct(requestersOf(state, seen));
}

function requestersOf({ config }: Employee, approvals: Approval[]): Named[] {
  return approvals.flatMap(({ requester }) =>
    requester && strangerIn(config, requester) ? requester.recipient : [],
  );
}

function distinct(people: Named[]): Named[] {
  return [...new Map(people.map((one) => [one.person, one])).values()];
}

function isUser({ config }: Employee, who: string): boolean {
  return /^[a-z]+:\S+$/.test(who) && hasChannel(config, splitUser(who).channel);
}

function isCalled({ person, name = '' }: Named, who: string): boolean {
  return [plainName(name), splitUser(person).userId].some(
    (one) => one.toLowerCase() === who.toLowerCase(),
  );
}

function remove({ who = '' }: Membership, { state }: Heard): Action | undefined {
  const { config } = state;
  const [named] =
    Object.entries(config.people).find(([person, { name }]) => isCalled({ person, name }, who)) ??
    [];
  const person = memberOf(config, who) ?? named ?? (isUser(state, who) ? who : undefined);
  return person === undefined ? undefined : { type: 'REMOVE_MEMBER', person };
}
