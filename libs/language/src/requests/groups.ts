import { anyOf, literally } from '@onduty/text';
import type { Grammar } from './grammar.js';
import { normalize, type Phrase } from './phrase.js';
import type { Reader } from './request.js';

/** No key of a person starts with a colon. */
const GROUP = ':group:';

/** Stands among the colleagues of a request for a whole group. With no name, it is "everyone". */
export function groupKey(name = ''): string {
  return GROUP + name;
}

/** The name in a `groupKey`, and undefined for a person's key. */
export function groupIn(key: string): string | undefined {
  return key.startsWith(GROUP) ? key.slice(GROUP.length) : undefined;
}

/** The group that the words around the verb name, and those words without it. */
export function takeGroup(
  lead: Phrase,
  object: Phrase,
  reader: Reader,
  { relay }: Grammar,
): { key: string; lead: Phrase; rest: Phrase } | undefined {
  const groups = reader.groups?.() ?? [];
  const all = object.find(relay.everyone);
  const named = namedIn(object, groups, relay.group);
  // "The team" may be a group's name, but in a group it is those who are there.
  const isHere = all && named && (reader.group ? named.end <= all.end : named.end < all.end);
  if (named?.start === 0 && !isHere)
    return { key: groupKey(named.name), lead, rest: object.slice(named.end) };
  if (!all) return undefined;

  const place = namedIn(lead, groups, relay.group);
  return {
    key: groupKey(place?.name),
    lead: place ? lead.cut([place]) : lead.drop(relay.here),
    rest: object.slice(all.end),
  };
}

function namedIn(words: Phrase, groups: string[], shapeOf: (names: string) => RegExp) {
  if (groups.length === 0) return undefined;
  const longestFirst = groups.toSorted((one, other) => other.length - one.length);
  const shape = shapeOf(anyOf(longestFirst.map((name) => literally(normalize(name))).join(', ')));
  const said = shape.exec(words.folded)?.groups?.name;
  const span = words.find(shape);
  return span && { ...span, name: groups.find((name) => normalize(name) === said) };
}
