import { isRecord, type Person } from '@onduty/kernel';
import { CHANNEL_NAMES } from './channels.js';
import { oneForm } from './runners.js';
import { section } from './section.js';
import { quietHours } from './times.js';
import { key, language, listOf, named, paragraph, text, timezone } from './values.js';

const ids = section(Object.fromEntries(CHANNEL_NAMES.map((name) => [name, text.exactOptional()])));

const person = section({
  name: text.optional(),
  aliases: listOf(text).prefault([]),
  role: text.optional(),
  reportsTo: key.optional(),
  timezone: timezone.optional(),
  language: language.optional(),
  quietHours: quietHours.optional(),
  preferences: listOf(paragraph).prefault([]),
  channels: ids.prefault({}),
});

/** The order of their channels as typed is the order in which those are tried. */
const ordered = oneForm([person], (typed) => {
  const order = isRecord(typed) && isRecord(typed.channels) ? Object.keys(typed.channels) : [];
  return person.transform((read) => {
    const reach = order.filter((channel) => channel in read.channels);
    return reach.length > 1 ? { ...read, reach } : read;
  });
});

export const people = named('person', ordered);

interface Staff {
  manager: string;
  people: Record<string, Person>;
}

/** An employee that lists nobody still has a manager. */
export function peopleOf({ manager, people }: Staff): Staff['people'] {
  if (Object.keys(people).length > 0) return people;
  return { [manager]: { aliases: [], preferences: [], channels: {} } };
}
