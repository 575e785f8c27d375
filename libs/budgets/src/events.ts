import { Limit, writtenBy } from '@onduty/kernel';
import { z } from 'zod';

export const BUDGET_EVENTS = {
  'limit.reached': writtenBy('coordinator', { limit: Limit, day: z.iso.date() }),
} as const;

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof BUDGET_EVENTS> {}
}
