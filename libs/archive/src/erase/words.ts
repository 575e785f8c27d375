import { CATALOGUE } from '@onduty/employee';
import { ERASED, type EventType, type LogEvent } from '@onduty/kernel';
import type { StoredEvent } from '../commits.js';
import { excerptsOf } from './excerpts.js';
import type { Sought } from './passages.js';
import { mapWords } from './strings.js';

/** These hold a person's words as a rule or a model put them, which is how others get to see them. */
const RETOLD: EventType[] = [
  'commitment.made',
  'commitment.answered',
  'commitment.reworded',
  'memory.saved',
  'skill.saved',
  'task.created',
  'work.returned',
  'routine.created',
  'routine.adjusted',
  'routine.noted',
];
/** In bytes. "Thanks" is anybody's, while a reminder may be just "call Sam". */
const SHORTEST_SAID = 12;
const SHORTEST_RETOLD = 4;

/** What to look for in other events, if this one is a forgotten person's. */
export function soughtIn(stored: StoredEvent, event: LogEvent): Sought[] {
  if (!isInput(event) && !RETOLD.includes(event.type)) return [];
  const shortest = isInput(event) ? SHORTEST_SAID : SHORTEST_RETOLD;
  // A name is in every text that speaks of the person.
  const isPersonsName = (field: string) => field === 'name' && event.type !== 'skill.saved';
  const words = wordsIn(event).filter(
    ({ text, field }) => text !== ERASED && !isPersonsName(field),
  );
  return [
    ...words.map(({ text }) => ({ text, shortest })),
    ...excerptsOf(stored).map((text) => ({ text, shortest: 0 })),
  ];
}

/** What the event's sender wrote, which is no quotation even if somebody else wrote it too. */
export function ownWordsIn(event: LogEvent): string[] {
  // A bot may be the channel's echo, and a delegation is a request passed on.
  const isOwn = event.origin.kind === 'person' || event.origin.kind === 'operator';
  return isOwn && isInput(event) ? wordsIn(withoutQuotes(event)).map(({ text }) => text) : [];
}

export function wordsIn(event: LogEvent): { text: string; field: string }[] {
  const words: { text: string; field: string }[] = [];
  mapWords(event, (text, field) => {
    words.push({ text, field });
    return text;
  });
  return words;
}

/** Quoting or forwarding somebody's words does not make them one's own. */
function withoutQuotes(event: LogEvent): LogEvent {
  if (event.type !== 'message.received') return event;
  return { ...event, data: { ...event.data, quoted: undefined, forwarded: undefined } };
}

function isInput({ type }: LogEvent): boolean {
  const { writer } = CATALOGUE[type];
  return writer === 'ingress' || writer === 'api';
}
