import { isRepeat, type Span } from '@onduty/time';
import type { Utterance } from '../turn.js';
import { withoutAddress } from './address.js';
import { readClause } from './clause.js';
import { asDetails, asReference, asTime, namesReminder } from './fragment.js';
import { grammarsFor, withoutCourtesy } from './languages.js';
import { Phrase } from './phrase.js';
import { isLoose, isSpecific, type Create, type Request } from './request.js';

/** Past this many pieces a message is not split further. */
const MAX_SEGMENTS = 120;
/** A clause longer than this is not read again with every piece that joins it. */
const LONGEST_REREAD = 400;

const STOP = /[\n;!?]|(?<!\b(?:[ap]\.m|mrs?|ms|dr|st|no|etc))\.(?= |$)|(?<=[^ -~])\.|\.(?=[^ -~])/;
const CONJUNCTION = /,? (?:and(?: then| also)?|then|also) |,?(?:然后|另外|并且|顺便)|,还有/;
const COMMA = /,(?!\d{3})/;
const SEPARATOR = new RegExp(`${STOP.source}|${CONJUNCTION.source}|${COMMA.source}`);
const LIST_MARKER = /^ ?(?:[-*•] |\d{1,2}[.)] |\d{1,2}、)/;

interface Segment extends Span {
  /** What sets it off from the one before. */
  link: 'stop' | 'conjunction' | 'comma';
  /** It is all that is left of a message with too many pieces. */
  overflows?: boolean;
}

interface Clause extends Span {
  request: Request;
}

/** Splits a message only where a new request starts, so that a description may hold any words. */
export function readMessage(source: Utterance, employeeName: string): Request[] {
  const text = withoutListMarkers(Phrase.of(withoutAddress(source.text, employeeName)));
  const read = ({ start, end }: Span): Clause => ({
    start,
    end,
    request: readClause(text.slice(start, end), source),
  });

  const clauses: Clause[] = [];
  const stale = new Set<Clause>();
  for (const segment of segmentsOf(text)) {
    const next = read(segment);
    const last = clauses.at(-1);
    const relation = last ? relate(last.request, next.request, segment.link) : 'separate';

    if (!last || relation === 'separate' || (segment.overflows && relation !== 'continues')) {
      if (segment.overflows) next.request = { ...next.request, kind: 'too-many' };
      clauses.push(next);
    } else if (relation === 'continues') {
      last.end = next.end;
      if (last.end - last.start <= LONGEST_REREAD) last.request = read(last).request;
      else stale.add(last);
    } else if (relation !== 'aside') {
      last.request = relation.last;
      clauses.push({ ...next, request: relation.next });
    }
  }
  if (clauses.length === 0) clauses.push(read({ start: 0, end: text.length }));
  return tidy(clauses.map((clause) => (stale.has(clause) ? read(clause) : clause).request));
}

function withoutListMarkers(text: Phrase): Phrase {
  if (!text.has(/\n/)) return text;
  const lines = text.text.split('\n').map((line) => line.replace(LIST_MARKER, ''));
  return Phrase.of(lines.join('\n'));
}

function segmentsOf(text: Phrase): Segment[] {
  const segments: Segment[] = [];
  let start = 0;
  let link: Segment['link'] = 'stop';
  const separators = text.findAll(SEPARATOR);
  for (const separator of separators.slice(0, MAX_SEGMENTS)) {
    // "Actually, ..." and "Please, ..." belong to what follows them.
    if (isOnlyCourtesy(text.slice(start, separator.start))) continue;
    const mark = text.slice(separator.start, separator.end);
    segments.push({ start, end: mark.has(/\?/) ? separator.end : separator.start, link });
    start = separator.end;
    link = mark.length > 1 ? 'conjunction' : mark.has(COMMA) ? 'comma' : 'stop';
  }
  const rest = text.slice(start);
  if (!rest.trim().isEmpty && (segments.length === 0 || !isOnlyCourtesy(rest))) {
    segments.push({ start, end: text.length, link, overflows: separators.length > MAX_SEGMENTS });
  }
  return segments;
}

function isOnlyCourtesy(phrase: Phrase): boolean {
  return withoutCourtesy(phrase, grammarsFor(phrase)[0]).isEmpty;
}

type Relation = 'separate' | 'continues' | 'aside' | { last: Request; next: Request };

function relate(last: Request, next: Request, link: Segment['link']): Relation {
  if (last.kind === 'create') return relateToCreate(last, next, link);

  if (next.kind === 'create' && isLoose(last)) {
    // "I have a meeting at 3, remind me": what the request lacks came before it.
    const lacksPart = next.description === '' || next.times.length === 0;
    const isTime = asTime(last, { answer: false }) !== undefined;
    const isContext = last.kind === 'fragment' && link === 'comma';
    return lacksPart || isTime || isContext ? 'continues' : 'separate';
  }
  if (last.kind === 'fragment' && next.kind === 'change') {
    // 「除了周报，都取消」.
    if (next.target.scope !== 'one' && link === 'comma') return 'continues';
    // "The Sam one, cancel it".
    if (isSpecific(next.target) || !namesReminder(last)) return 'separate';
    return { last, next: { ...next, target: asReference(last) } };
  }
  if (next.kind !== 'fragment') return 'separate';
  if (last.kind === 'fragment' || last.kind === 'remind-another') return 'continues';
  if (last.kind !== 'change' && last.kind !== 'list') return 'separate';

  // "Cancel 1, 3", "cancel the gym one and the Sam one", but "cancel that, I went already".
  const { positions } = asReference(next);
  if (last.kind === 'change' && link !== 'stop' && positions.length > 0) return 'continues';
  if (last.kind === 'change' && link !== 'stop' && namesReminder(next) && isSpecific(last.target)) {
    return { last, next: { ...last, target: asReference(next) } };
  }
  if (link === 'conjunction' || asTime(next, { answer: false })) return 'continues';
  return link === 'comma' ? 'aside' : 'separate';
}

function relateToCreate(last: Request<Create>, next: Request, link: Segment['link']): Relation {
  if (isLoose(next)) return sibling(last, next, link) ?? 'continues';
  if (next.kind === 'create') {
    // 「设个闹钟，七点叫我」 is one request.
    const isOne = last.times.length === 0 && (last.description === '' || next.description === '');
    const onlyNames = last.description === '' && next.times.length === 0;
    return isOne || onlyNames ? 'continues' : 'separate';
  }
  if (next.kind === 'change' && next.edit.verb === 'chase') return 'continues';
  if (link === 'stop' || next.kind === 'list' || next.kind === 'thanks') return 'separate';

  // In "remind me to call the gym and cancel it", the command is the reminder's own.
  const [grammar] = grammarsFor(next.phrase);
  const isCorrection = next.phrase.trim().has(grammar.correction) || next.kind === 'never-mind';
  const isCommand =
    next.kind === 'change' &&
    next.target.scope === 'one' &&
    (namesReminder(next) || next.target.positions.length > 0);
  return isCorrection || isCommand ? 'separate' : 'continues';
}

/** "... and at 5 to Y": a second reminder that shares the first one's request. */
function sibling(
  last: Request<Create>,
  next: Request,
  link: Segment['link'],
): Relation | undefined {
  const [lastTime] = last.times.slice(-1);
  if (!lastTime || last.phrase.length > LONGEST_REREAD) return undefined;
  const { description, time, timeAt, marked } = asDetails(next);
  if (!time) return undefined;

  if (description === '' || last.description === '') {
    // "At 8 and at 9 to stretch" is two, but "every Monday and Friday" is one.
    if (link !== 'conjunction' || isRepeat(lastTime.when) || isRepeat(time.when)) return undefined;
  } else {
    const endsInTime = last.phrase.trim().text.endsWith(lastTime.said.text);
    const isParallel = timeAt === 'start' || marked || (timeAt === 'end' && endsInTime);
    if (!isParallel) return undefined;
  }
  const times = [...last.times.slice(-2), time];
  return {
    last: { ...last, description: last.description || description, again: 'no' },
    next: {
      ...last,
      phrase: next.phrase,
      description: description || last.description,
      times,
      again: 'no',
    },
  };
}

/** Beside a command, "ok" and the remarks that lead up to it are only manner. */
function tidy(requests: Request[]): Request[] {
  const has = (...kinds: Request['kind'][]) => requests.some(({ kind }) => kinds.includes(kind));
  const isManner = (request: Request) =>
    (request.kind === 'ok' && has('change', 'not-yet')) ||
    (request.kind === 'not-yet' && has('change', 'create')) ||
    (request.kind === 'fragment' && has('change') && request !== requests.at(-1));
  return requests.filter((request) => !isManner(request));
}
