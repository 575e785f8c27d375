import { z } from 'zod';

export const WRITERS = [
  'ingress',
  'api',
  'loop',
  'coordinator',
  'scheduler',
  'outbox',
  'routines',
  'workers',
  'watchdog',
] as const;
export type Writer = (typeof WRITERS)[number];

export function writtenBy<Shape extends z.ZodRawShape>(writer: Writer, shape: Shape) {
  return { writer, data: z.object(shape) };
}
