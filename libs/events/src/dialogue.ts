import { z } from 'zod';
import { id } from './fields.js';

/** What one person's next message in a conversation may refer to. */
export const Dialogue = z.object({
  /** The commitments that "that" means. */
  focus: z.array(id),
});
export type Dialogue = z.infer<typeof Dialogue>;
