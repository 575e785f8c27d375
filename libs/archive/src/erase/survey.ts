import { getOrAdd, type LogEvent } from '@onduty/kernel';
import { userKey } from '@onduty/people';
import { BadInputError } from '../bad-input.js';
import { eventsIn, readable, type StoredEvent } from '../commits.js';
import type { ItemSource } from '../items.js';
import { Ownership } from './ownership.js';
import { Passages } from './passages.js';
import { stringsIn } from './strings.js';
import { ownWordsIn, soughtIn } from './words.js';

export interface PersonTarget {
  /** A key of `people`, or `<channel>:<id>`. */
  person: string;
  /** Absent, whoever has that key with any employee. */
  employee?: string;
}

/** Where a person's words are. */
export interface Survey {
  /** All that they have gone by, with each employee. */
  names: (employee: string) => Set<string>;
  /** The ids of the events that are theirs. */
  events: Set<string>;
  /** What they wrote, and what was made of it, that nobody else wrote too. */
  passages: Passages;
  /** The objects to which somebody else's event refers. */
  othersObjects: Set<string>;
}

/** Reads the log three times, since each reading needs all of the one before. */
export async function survey(someone: PersonTarget, source: ItemSource): Promise<Survey> {
  const { names, isListed } = await namesOf(someone, source);
  const ownership = new Ownership(names);
  const found: Survey = {
    names,
    events: ownership.theirs,
    passages: new Passages(),
    othersObjects: new Set(),
  };

  const theirFiles = new Set<string>();
  for await (const { stored, event } of eventsOf(source)) {
    if (!ownership.take(event)) continue;
    for (const blob of filesSentIn(event)) theirFiles.add(blob);
    for (const sought of soughtIn(stored, event)) found.passages.add(sought);
  }
  if (!isListed && found.events.size === 0) {
    const where = someone.employee === undefined ? '' : ` of ${someone.employee}`;
    throw new BadInputError(`The log${where} knows nobody as ${someone.person}.`);
  }

  await noteWhatIsOthers(found, theirFiles, source);
  return found;
}

async function noteWhatIsOthers(
  found: Survey,
  theirFiles: Set<string>,
  source: ItemSource,
): Promise<void> {
  const objects = new Set<string>();
  for await (const item of source()) {
    if (item.kind === 'object') {
      // A colleague's task may refer to their file, which stays only if somebody else sent it too.
      if (!theirFiles.has(item.name)) objects.add(item.name);
      continue;
    }
    for (const stored of eventsIn(item)) {
      const event = readable(stored);
      if (event && found.events.has(event.id)) continue;
      for (const text of stringsIn(stored)) if (objects.has(text)) found.othersObjects.add(text);
      for (const blob of filesSentIn(event)) found.othersObjects.add(blob);
      for (const text of event ? ownWordsIn(event) : []) found.passages.spare(text);
    }
  }
}

/** Goes by every version of every policy, since an id may have been theirs only for a while. */
export async function namesOf({ person, employee }: PersonTarget, source: ItemSource) {
  const applies = (id: string) => employee === undefined || employee === id;
  /** For each employee, the names of each key. */
  const directories = new Map<string, Map<string, Set<string>>>();

  for await (const { event } of eventsOf(source)) {
    if (event.type !== 'policy.changed' || !applies(event.employee)) continue;
    const directory = getOrAdd(directories, event.employee, () => new Map<string, Set<string>>());
    for (const [key, { channels }] of Object.entries(event.data.policy.people)) {
      const known = getOrAdd(directory, key, () => new Set([key]));
      for (const [channel, userId] of Object.entries(channels))
        known.add(userKey({ channel, userId }));
    }
  }

  const listed = new Map<string, Set<string>>();
  for (const [id, directory] of directories) {
    const theirs = [...directory.values()].filter((known) => known.has(person));
    if (theirs.length > 1) {
      const keys = theirs.map(([key]) => key).join(' and ');
      throw new BadInputError(`With ${id}, ${person} has belonged to ${keys}. Name a key instead.`);
    }
    if (theirs[0]) listed.set(id, theirs[0]);
  }
  const names = (id: string) => listed.get(id) ?? new Set(applies(id) ? [person] : []);
  return { names, isListed: listed.size > 0 };
}

function filesSentIn(event: LogEvent | undefined): string[] {
  if (event?.type !== 'message.received') return [];
  return event.data.attachments?.flatMap(({ blob }) => blob ?? []) ?? [];
}

async function* eventsOf(
  source: ItemSource,
): AsyncGenerator<{ stored: StoredEvent; event: LogEvent }> {
  for await (const item of source()) {
    for (const stored of item.kind === 'commit' ? eventsIn(item) : []) {
      const event = readable(stored);
      if (event) yield { stored, event };
    }
  }
}
