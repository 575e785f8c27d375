import { isDeepStrictEqual } from 'node:util';
import { ERASED, type LogEvent } from '@onduty/kernel';
import { readable, type StoredEvent } from '../commits.js';
import type { ItemSource } from '../items.js';
import type { Eraser } from './eraser.js';
import { excerptsOf, withExcerpts } from './excerpts.js';
import { isPassage } from './passages.js';
import { mapStrings, mapWords, stringsIn } from './strings.js';
import { survey, type PersonTarget } from './survey.js';

/** Erases all the words of a person's own events, and the quotations of them in everybody else's. */
export async function personEraser(someone: PersonTarget, source: ItemSource): Promise<Eraser> {
  const { names, events, passages, othersObjects } = await survey(someone, source);
  const unquoted = (text: string) => passages.replace(text, ERASED);
  const unquotedParts = (excerpt: string) =>
    unquoted(excerpt) === excerpt ? [excerpt] : unquoted(excerpt).split(ERASED).filter(isPassage);

  function withoutQuotations(event: LogEvent): LogEvent {
    return mapWords(event, (text, field, schema) => {
      const left = unquoted(text);
      if (left === text) return text;
      // A prompt that has some of their words may have others, in a form that cannot be recognised.
      const isPrompt =
        ['model.called', 'lookup.finished'].includes(event.type) || field === 'prompt';
      return isPrompt || !schema.safeParse(left).success ? ERASED : left;
    });
  }

  function withoutWords(event: LogEvent): LogEvent {
    const { origin } = event;
    const isTheirRequest = origin.kind === 'person' && names(event.employee).has(origin.person);
    return mapWords(event, (text, field) => {
      // A grant is in the operator's words, and the key that makes a notification go once is its sender's.
      const isOthers =
        (event.type === 'policy.changed' && field !== 'reason') ||
        (field === 'key' && !isTheirRequest);
      if (isOthers) return unquoted(text);
      return text === '' ? text : ERASED;
    });
  }

  /** No schema says which of its fields are words. */
  function withoutAnything(event: StoredEvent): StoredEvent {
    const isTheirs = stringsIn(event).some((text) => names(event.employee).has(text));
    return { ...event, data: isTheirs ? null : mapStrings(event.data ?? null, unquoted) };
  }

  return {
    object: (text, name) => (othersObjects.has(name) ? unquoted(text) : ERASED),
    binary: (_, name) => (othersObjects.has(name) ? undefined : ERASED),
    event(stored) {
      const event = readable(stored);
      if (!event) return withoutAnything(stored);
      const isTheirs = events.has(event.id);
      const left = isTheirs ? withoutWords(event) : withoutQuotations(event);
      const excerpts = isTheirs ? [] : excerptsOf(stored).flatMap(unquotedParts);
      return withExcerpts(isDeepStrictEqual(left, event) ? stored : left, excerpts);
    },
  };
}
