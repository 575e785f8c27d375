import { withoutAddress } from '@onduty/speech';
import type { Span } from '@onduty/time';
import type { Utterance } from '../turn.js';
import { readClause } from './clause.js';
import { grammarsFor, withoutCourtesy } from './languages.js';
import { Phrase } from './phrase.js';
import { asksForMore } from './plain.js';
import { changesSubject, LONGEST_REREAD, relate, type Link } from './relate.js';
import type { Reader, Request } from './request.js';

/** Past this many pieces, or this many characters, a message is not split further. */
const MAX_SEGMENTS = 120;
const LONGEST_SPLIT = 5000;
/** A clause with more pieces is read again only once it is whole. */
const MAX_REREADS = 6;

const STOP =
  /[\n!?]|(?<!\d);|;(?!\d\d(?:\b|[ap]m))|(?<!\b(?:[ap]\.m|mrs?|ms|dr|st|no|etc))\.(?= |$)|(?<=[^ -~])\.|\.(?=[^ -~])/;
const CONJUNCTION = /,? (?:and(?: then| also)?|then|also) |,?(?:然后|另外|并且|顺便)|,还有/;
const COMMA = /,(?!\d{3})/;
const SEPARATOR = new RegExp(`${STOP.source}|${CONJUNCTION.source}|${COMMA.source}`);
const LIST_MARKER = /^ ?(?:[-*•] |\d{1,2}[.)] |\d{1,2}、)/;

interface Segment extends Span {
  link: Link;
  /** It is all that is left of a message with too many pieces. */
  overflows?: boolean;
}

interface Clause extends Span {
  request: Request;
  /** How many pieces have joined the first. */
  joined: number;
}

/** Splits a message only where a new request starts, so that a description may hold any words. */
export function readMessage(source: Utterance, reader: Reader): Request[] {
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
  return tidy(
    clauses.map((clause) => (stale.has(clause) ? read(clause) : clause).request),
    hasModel,
  );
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
    if (isOnlyCourtesy(text.slice(start, separator.start))) continue;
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
function tidy(requests: Request[], hasModel: boolean): Request[] {
  const has = (...kinds: Request['kind'][]) => requests.some(({ kind }) => kinds.includes(kind));
  const isManner = (request: Request) =>
    (request.kind === 'ok' && has('change', 'not-yet')) ||
    (request.kind === 'not-yet' && has('change', 'create')) ||
    (request.kind === 'fragment' && has('change') && request !== requests.at(-1));
  return requests.filter((request) => !isManner(request) || (hasModel && asksForMore(request)));
}
