import { MessageKind } from '@onduty/kernel';
import { count } from './numbers.js';
import { section } from './section.js';
import { duration, quietHours } from './times.js';
import { listOf, oneOf } from './values.js';

export const outbox = section({
  quietHours: quietHours.prefault('23:00-08:00'),
  minGap: duration.prefault('10m'),
  maxPerDay: count.prefault('20'),
  urgent: listOf(oneOf(MessageKind.options)).prefault([]),
  repeatInDoubt: listOf(oneOf(MessageKind.options.filter((kind) => kind !== 'brief'))).prefault([
    'reminder',
    'approval',
  ]),
}).transform(({ minGap, ...rest }) => ({ ...rest, minGapMs: minGap }));
