import { channels } from './channels.js';
import { inbox } from './inbox.js';
import { outbox } from './outbox.js';
import { checkPeople, people, peopleOf, personKey } from './people.js';
import { type Path, section } from './section.js';
import { UNIMPLEMENTED } from './unimplemented.js';
import { text, timezone } from './values.js';

/** From `employee.yaml`, in which every scalar is text, to what the log holds. */
export const employee = section(
  {
    name: text,
    timezone,
    manager: personKey,
    people: people.prefault({}),
    channels: channels.prefault({}),
    inbox: inbox.prefault({}),
    outbox: outbox.prefault({}),
  },
  UNIMPLEMENTED.sections,
)
  .transform((config) => ({ ...config, people: peopleOf(config) }))
  .superRefine(checkPeople);

export const UNIMPLEMENTED_PATHS: Path[] = [
  ...UNIMPLEMENTED.sections.map((key) => [key]),
  ...UNIMPLEMENTED.channels.map((key) => ['channels', key]),
];
