import { DEFAULT_APPROVALS, DEFAULT_BUDGETS } from '@onduty/kernel';
import { CHANNEL_NAMES } from './channels.js';
import { count, money } from './numbers.js';
import { section } from './section.js';
import { expiry } from './times.js';
import { flag, listOf, named, oneOf, text } from './values.js';

export const approvals = section({
  approvers: listOf(text).prefault([]),
  expiry: expiry.default(DEFAULT_APPROVALS.expiresMs),
}).transform(({ approvers, expiry }) => ({ approvers, expiresMs: expiry }));

export const destinations = named(
  'destination',
  section({
    channel: oneOf([...CHANNEL_NAMES, 'robot', 'local']),
    conversation: text,
    thread: text.optional(),
    group: flag.default(true),
  }),
);

export const grants = named(
  'grant',
  section({
    who: listOf(text),
    destinations: listOf(text).prefault([]),
    operations: listOf(text).optional(),
  }),
);

function budget({ tokens }: { tokens: number }) {
  return section({ tokens: count.default(tokens), money: money.optional() }).prefault({});
}

export const budgets = section({
  turn: budget(DEFAULT_BUDGETS.turn),
  task: budget(DEFAULT_BUDGETS.task),
  day: budget(DEFAULT_BUDGETS.day),
  strangers: section({ tokens: count.optional(), money: money.optional() }).optional(),
});
