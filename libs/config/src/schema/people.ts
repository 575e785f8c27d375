import type { Person } from '@onduty/events';
import { z } from 'zod';
import { expectedOneOf } from '../near.js';
import { CHANNEL_NAMES } from './channels.js';
import { expecting, type Path, section } from './section.js';
import { quietHours } from './times.js';
import { language, listOf, text, timezone } from './values.js';

/** Anyone who is not listed is known as `<channel>:<id>`, which no key may be mistaken for. */
export const personKey = text.refine((key) => !key.includes(':'), 'expected a name without ":"');

const ids = section(Object.fromEntries(CHANNEL_NAMES.map((name) => [name, text.exactOptional()])));

const person = section({
  name: text.optional(),
  aliases: listOf(text).prefault([]),
  role: text.optional(),
  reportsTo: personKey.optional(),
  timezone: timezone.optional(),
  language: language.optional(),
  quietHours: quietHours.optional(),
  channels: ids.prefault({}),
});

export const people = z.record(personKey, person, expecting('an indented key for each person'));

interface Staff {
  manager: string;
  people: Record<string, Person>;
}

/** An employee that lists nobody still has a manager. */
export function peopleOf({ manager, people }: Staff): Staff['people'] {
  return Object.keys(people).length > 0 ? people : { [manager]: { aliases: [], channels: {} } };
}

export function checkPeople({ manager, people }: Staff, context: z.RefinementCtx): void {
  const complain = (path: Path, message: string) =>
    context.addIssue({ code: 'custom', path, message });
  const requireListed = (path: Path, key: string) => {
    if (Object.hasOwn(people, key)) return;
    complain(path, `"${key}" is not in people; ${expectedOneOf(key, Object.keys(people))}`);
  };

  requireListed(['manager'], manager);
  const owners = new Map<string, string>();
  for (const [key, { reportsTo, channels }] of Object.entries(people)) {
    if (reportsTo !== undefined) requireListed(['people', key, 'reportsTo'], reportsTo);
    for (const [channel, id] of Object.entries(channels)) {
      const owner = owners.get(`${channel}:${id}`);
      if (owner === undefined) {
        owners.set(`${channel}:${id}`, key);
      } else {
        const path = ['people', key, 'channels', channel];
        complain(path, `expected an id of their own, but "${id}" is already ${owner}'s`);
      }
    }
  }
}
