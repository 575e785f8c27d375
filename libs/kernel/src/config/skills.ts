import { z } from 'zod';
import { freeText } from '../fields.js';

/** A folder in the Agent Skills format, as the log holds it. */
export const FolderSkill = z.object({
  description: freeText,
  instructions: freeText,
  /** The text files that it refers to, by their paths in its folder. */
  files: z.record(z.string(), freeText),
});
export type FolderSkill = z.infer<typeof FolderSkill>;
