import { asDescription, readCreate, takeChase } from './create.js';
import type { Grammar } from './grammar.js';
import { takeGroup } from './groups.js';
import { withoutCourtesy } from './languages.js';
import { takeNames } from './names.js';
import { closeUp, Phrase } from './phrase.js';
import type { Meaning, Reader } from './request.js';
import { findTime } from './times.js';
import type { Colleague } from './utterance.js';

/** Only a time and a few polite words come before the verb. */
const LONGEST_LEAD = 80;

/** "Remind Sam at 10 to send the report". It is read as if the speaker had said "me". */
export function readRelay(
  body: Phrase,
  grammar: Grammar,
  { sentAt, corrects, reader }: { sentAt: number; corrects: boolean; reader: Reader },
): Meaning | undefined {
  const { relay } = grammar;
  const verb = body.find(relay.verb);
  if (!verb || verb.start > LONGEST_LEAD || !reader.colleagues) return undefined;
  const [opening, object] = [body.slice(0, verb.start), body.slice(verb.end)];
  const person = takeNames(object, reader.colleagues(), grammar);
  const group = person ? undefined : takeGroup(opening, object, reader, grammar);
  const lead = group?.lead ?? opening;
  const leadTime = findTime(lead.drop(relay.now), sentAt);
  if (!withoutCourtesy(leadTime?.rest ?? lead.drop(relay.now), grammar).has(relay.lead)) {
    return undefined;
  }

  const named = group ? { people: [[{ key: group.key, names: [] }]], rest: group.rest } : person;
  if (!named) return undefined;
  const { people, rest } = named;
  const timeless = findTime(rest, sentAt, { anchor: 0 })?.rest ?? rest;
  // "Sam Jones" is not Sam, and "Sam and Zed" is not Sam alone.
  if (rest.has(/^、/) || !(rest.has(/^:/) || timeless.trim().has(relay.afterNames)))
    return { kind: 'remind-another' };
  const namesakes = people.find((candidates) => candidates.length > 1);
  if (namesakes) return { kind: 'namesakes', namesakes };

  const colleagues = [...new Set(people.flat())];
  const message = inFirstPerson(rest, colleagues, grammar);
  const insists = body.slice(0, verb.end).has(relay.insistence);
  const asOwn = Phrase.of(closeUp([lead.text, relay.remindMe, message.text]));
  const own = readCreate(asOwn, grammar, { sentAt, corrects });
  const create = own.kind === 'create' ? own : undefined;

  const isNowFirst = lead.has(relay.now) || message.has(relay.nowFirst);
  const isNowLast = !create?.times.length && message.has(relay.nowLast);
  const atOnce = !leadTime && (isNowFirst || isNowLast);
  // In "remind Sam now that we meet at 3", the time is part of the message.
  const { chase, rest: words } = takeChase(message, grammar);
  const description = atOnce
    ? asDescription(words.drop(isNowFirst ? relay.nowFirst : relay.nowLast), grammar)
    : (create?.description ?? '');
  return {
    kind: 'create',
    description,
    times: atOnce ? [] : (create?.times ?? []),
    chase: chase ?? (insists ? {} : undefined),
    conditional: create?.conditional ?? false,
    again: 'no',
    afterRemark: false,
    corrects,
    colleagues: colleagues.map(({ key }) => key),
    atOnce,
    unread: atOnce ? undefined : create?.unread,
  };
}

/** "Chase him until he confirms" becomes "until I confirm". The rest keeps its words. */
function inFirstPerson(message: Phrase, colleagues: Colleague[], grammar: Grammar): Phrase {
  const { until, untilIConfirm, chaseThem, they } = grammar.relay;
  const span = message.find(until);
  const subject = Phrase.of(until.exec(message.folded)?.[1] ?? '');
  const isTheirs = subject.has(they) || takeNames(subject, colleagues, grammar)?.rest.isEmpty;
  if (!span || !isTheirs) return message.trim();

  const before = message.slice(0, span.start).trim().drop(chaseThem);
  return Phrase.of(closeUp([before.text, untilIConfirm, message.slice(span.end).text]));
}
