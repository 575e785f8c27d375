import { approvals, budgets, destinations, grants } from './authority.js';
import { calendar, calendarOf } from './calendar.js';
import { channels } from './channels.js';
import { events } from './events.js';
import { executors, subagents } from './executors.js';
import { inbox } from './inbox.js';
import { model, transcription } from './model.js';
import { outbox } from './outbox.js';
import { people, peopleOf } from './people.js';
import { fromChat, routines, routineConfigOf } from './routines.js';
import { section } from './section.js';
import { workingHours } from './times.js';
import { tools, toolsOf } from './tools.js';
import { key, listOf, paragraph, text, timezone } from './values.js';

/** From `employee.yaml`, in which every scalar is text, to what the log holds. */
export const employee = section({
  name: text,
  role: paragraph.optional(),
  duties: listOf(paragraph).prefault([]),
  timezone,
  workingHours: workingHours.optional(),
  manager: key,
  people: people.prefault({}),
  channels: channels.prefault({}),
  events: events.prefault({}),
  model,
  transcription,
  inbox: inbox.prefault({}),
  outbox: outbox.prefault({}),
  executors: executors.prefault({}),
  subagents: subagents.prefault({}),
  approvals: approvals.prefault({}),
  destinations: destinations.prefault({}),
  grants: grants.prefault({}),
  budgets: budgets.prefault({}),
  calendar: calendar.prefault({}),
  routines: routines.prefault({}),
  fromChat: fromChat.prefault({}),
  tools: tools.prefault({}),
}).transform(({ subagents, channels, ...config }) => ({
  ...config,
  ...channels,
  ...subagents,
  people: peopleOf(config),
  tools: toolsOf(config.tools),
  calendar: calendarOf(config.calendar, config.timezone),
  ...routineConfigOf(config.routines, config.timezone),
}));
