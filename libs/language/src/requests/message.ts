import type { Span } from '@onduty/time';
import { withoutAddress } from '../commands/address.js';
import { readClause } from './clause.js';
import { grammarsFor, withoutCourtesy } from './languages.js';
import { Phrase } from './phrase.js';
import { asksAnotherThing, changesSubject, LONGEST_REREAD, relate } from './relate.js';
import type { Link, Reader, ReminderRequest } from './request.js';
import { isRemark } from './unread.js';
import type { Utterance } from './utterance.js';

/** Past this many pieces, or this many characters, a message is not split further. */
const MAX_SEGMENTS = 120;
const LONGEST_SPLIT = 5000;
/** A clause with more pieces is read again only once it is whole. */
const MAX_REREADS = 6;

const STOP =
  /[\n!?]|(?<!\d);|;(?!\d\d(?:\b|[ap]m))|(?<!\b(?:[ap]\.m|mrs?|ms|dr|st|no|etc))\.(?= |$)|(?<=[^ -~])\.|\.(?=[^ -~])/;
const CONJUNCTION =
  /(?<!between \S{1,20}(?: \S{1,20})?),? (?:and(?: then| also)?|then|also) |,?(?:然后|另外|并且|顺便)|,还有/;
/** Not the one in a number or before a year. 「、」 lists things, unless an hour follows it. */
const COMMA =
  /,(?!\d{3})(?!(?<=\d,) 20\d\d\b)|、(?=[今明后天早上中下午傍晚]{0,4}[\d一二两三四五六七八九十]{1,3}点)/;
const SEPARATOR = new RegExp(`${STOP.source}|${CONJUNCTION.source}|${COMMA.source}`);
const THANKS = /thank|谢/;
const LIST_MARKER = /^ ?(?:[-*•] |\d{1,2}[.)] |\d{1,2}、)/;

interface Segment extends Span {
  link: Link;
  /** It is all that is left of a message with too many pieces. */
  overflows?: boolean;
}

interface Clause extends Span {
  request: ReminderRequest;
  /** How many pieces have joined the first. */
  joined: number;
}

/** Splits a message only where a new request starts, so that a description may hold any words. */
export function readMessage(source: Utterance, reader: Reader): ReminderRequest[] {
  const { employeeName, hasModel = false } = reader;
  const text = withoutListMarkers(Phrase.of(withoutAddress(source.text, employeeName)));
  const read = ({ start, end }: Span): Clause => ({
    start,
    end,
    joined: 0,
    request: readClause(text.slice(start, end), source, reader),
  });

  const clauses: Clause[] = [];
  const stale = new Set<Clause>();
  for (const segment of segmentsOf(text)) {
    const next = read(segment);
    const last = clauses.at(-1);
    const isApart =
      !last ||
      asksAnotherThing(last.request, next.request, segment.link) ||
      (hasModel &&
        changesSubject(last.request, next.request, segment.link, text.slice(last.end, next.end)));
    const relation = isApart ? 'separate' : relate(last.request, next.request, segment.link);
    const isDescription = last?.request.kind === 'create' && relation === 'continues';

    if (last && segment.overflows && !isDescription) {
      clauses.push({ ...next, request: { ...next.request, kind: 'too-many' } });
    } else if (!last || relation === 'separate') {
      clauses.push(next);
    } else if (relation === 'continues') {
      last.end = next.end;
      last.joined++;
      if (last.joined <= MAX_REREADS && last.end - last.start <= LONGEST_REREAD)
        last.request = read(last).request;
      else stale.add(last);
    } else if (relation !== 'aside') {
      last.request = relation.last;
      if (relation.next) clauses.push({ ...next, request: relation.next });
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
  let link: Link = 'stop';
  const separators = text.findAll(SEPARATOR);
  const honoured = separators.slice(0, MAX_SEGMENTS).filter(({ end }) => end <= LONGEST_SPLIT);
  for (const separator of honoured) {
    // "Actually, ..." and "Please, ..." belong to what follows them.
    const piece = text.slice(start, separator.start);
    if (isOnlyCourtesy(piece) && !(start > 0 && piece.has(THANKS))) continue;
    const mark = text.slice(separator.start, separator.end);
    segments.push({ start, end: mark.has(/\?/) ? separator.end : separator.start, link });
    start = separator.end;
    link = mark.length > 1 ? 'conjunction' : mark.has(COMMA) ? 'comma' : 'stop';
  }
  const rest = text.slice(start);
  if (!rest.trim().isEmpty && (segments.length === 0 || !isOnlyCourtesy(rest))) {
    const overflows = separators.length > honoured.length;
    segments.push({ start, end: text.length, link, overflows });
  }
  return segments;
}

function isOnlyCourtesy(phrase: Phrase): boolean {
  return withoutCourtesy(phrase, grammarsFor(phrase)[0]).isEmpty;
}

/** Beside a command, "ok" and the remarks that lead up to it are only manner. */
function tidy(requests: ReminderRequest[]): ReminderRequest[] {
  const has = (...kinds: ReminderRequest['kind'][]) =>
    requests.some(({ kind }) => kinds.includes(kind));
  const change = requests.find(({ kind }) => kind === 'change');
  const isManner = (request: ReminderRequest) =>
    (request.kind === 'ok' && has('change', 'not-yet')) ||
    (request.kind === 'not-yet' && has('change', 'create')) ||
    (request.kind === 'fragment' &&
      change !== undefined &&
      request !== requests.at(-1) &&
      isRemark(request, change));
  return requests.filter((request) => !isManner(request));
}
