import { join } from '@onduty/i18n';
import {
  following,
  setTimer,
  toInstant,
  type ActionContext,
  type ActionResult,
  type Employee,
  type RefusalRule,
} from '@onduty/kernel';
import { directParty, identitiesOf, nameOf, personOf } from '@onduty/people';
import { shorten } from '@onduty/text';
import { describeDue } from '../describe.js';
import { MAX_ASKED, MAX_OPEN_REMINDERS } from '../limits.js';
import { messages } from '../messages/index.js';
import { countOpen } from '../state.js';

export interface Collection {
  commitmentId: string;
  question: string;
  /** Keys of `people`. Absent, everybody but the person who asks. */
  from?: string[];
  dueAt: string;
  sourceEventId: string;
  outsideText?: true;
}

export function peopleAsked({ config }: Employee, requester: string, from?: string[]): string[] {
  if (from) return [...new Set(from)].filter((person) => personOf(config, person));
  return Object.keys(config.people).filter((person) => person !== requester);
}

export function objectionToCollecting(
  state: Employee,
  requester: string,
  from?: string[],
): RefusalRule | undefined {
  const people = peopleAsked(state, requester, from);
  if (people.length > MAX_ASKED) return 'too-many-asked';
  if (!people.some((person) => directParty(state, person))) return 'unknown-destination';
  const open = countOpen(state.commitments, identitiesOf(state.config, requester));
  return open + people.length >= MAX_OPEN_REMINDERS ? 'too-many-reminders' : undefined;
}

/** Promises a digest to the context's party, and asks each person with a relay of their own. */
export function collect(context: ActionContext, collection: Collection): ActionResult {
  const { state, emit, tick, party, locale } = context;
  const { commitmentId: digestId, question, from, dueAt, sourceEventId, outsideText } = collection;
  const common = { description: question, sourceEventId, outsideText };
  const people = peopleAsked(state, party.recipient.person, from).map((person) => {
    const colleague = directParty(state, person);
    return { person, colleague, relayId: colleague && tick.newId() };
  });

  const digest = emit('commitment.made', {
    ...common,
    commitmentId: digestId,
    kind: 'digest',
    owner: party.recipient,
    address: party.address,
    dueAt,
    asked: people.map(({ person, relayId }) => ({ person, relayId })),
  });
  const relays = people.flatMap(({ colleague, relayId }) => {
    if (!colleague || relayId === undefined) return [];
    const made = emit('commitment.made', {
      ...common,
      commitmentId: relayId,
      kind: 'relay',
      owner: colleague.recipient,
      address: colleague.address,
      requester: party,
      dueAt: toInstant(tick.now),
      digestId,
    });
    return [made, setTimer(following(made, tick), relayId, 'due', tick.now)];
  });

  const say = messages[locale.language].digest;
  const namesOf = (some: typeof people) =>
    join(
      some.map(({ person }) => nameOf(state.config, person)),
      'and',
      locale.language,
    );
  const unreachable = people.filter(({ colleague }) => !colleague);
  return {
    facts: [
      digest,
      setTimer(following(digest, tick), digestId, 'due', Date.parse(dueAt)),
      ...relays,
    ],
    lines: [
      say.made({
        names: namesOf(people.filter(({ colleague }) => colleague)),
        when: describeDue({ dueAt }, locale),
        what: shorten(question),
      }),
      ...(unreachable.length > 0 ? [say.unreached({ names: namesOf(unreachable) })] : []),
    ],
  };
}
