import type { z } from 'zod';

/** Platforms add new shapes often, and one that is not known must not cost the message. */
export const lenient = <Value>(schema: z.ZodType<Value>) => schema.optional().catch(undefined);
