import { canonicalZone } from '@onduty/time';
import { z } from 'zod';
import { MAX_FILE_BYTES, MAX_FILES } from './limits.js';

export const MAX_TEXT_CHARACTERS = 32_000;
export const MAX_QUOTED_CHARACTERS = 8000;

/** Mending an id could make it another's, so one that cannot be stored is refused. */
export const externalId = z
  .string()
  .min(1)
  .max(256)
  .refine((id) => id.isWellFormed() && !id.includes('\0'), 'has a NUL or a lone surrogate');

const IncomingFile = z.object({
  name: z.string().max(256).nullish(),
  mediaType: z.string().max(256).nullish().describe('Its bytes decide how it is read'),
  data: z
    .string()
    .min(1, 'is empty')
    .refine((data) => !/[^\w\s+/=-]|=\s*[^=\s]/.test(data), 'is not base64')
    .describe(`In base64. At most ${MAX_FILE_BYTES / 1e6} MB before that`),
});
export type IncomingFile = z.infer<typeof IncomingFile>;

export const IncomingMessage = z
  .object({
    id: externalId.describe('A repeated id in the same conversation counts once, for 7 days'),
    conversation: externalId,
    sender: z.object({
      id: externalId,
      name: z.string().max(256).nullish(),
      bot: z.boolean().nullish(),
      timezone: z
        .string()
        .max(64)
        .refine(canonicalZone, 'is not an IANA time zone')
        .nullish()
        .describe('Used when `people` gives them none'),
    }),
    text: z.string().describe(`At most ${MAX_TEXT_CHARACTERS} characters`),
    thread: externalId.nullish(),
    group: z.boolean().nullish(),
    mentioned: z.boolean().nullish(),
    replyTo: externalId.nullish().describe('The id of the message that this one quotes'),
    quoted: z
      .object({ text: z.string(), sender: z.string().max(256).nullish().describe('A name') })
      .nullish()
      .describe(`The words that it quotes, of which ${MAX_QUOTED_CHARACTERS} characters are kept`),
    attachments: z.array(IncomingFile).max(MAX_FILES).nullish(),
    sentAt: z.iso
      .datetime({ offset: true })
      .refine((text) => /^(19|2\d)\d\d-/.test(text), 'must be between the years 1900 and 2999')
      .nullish()
      .describe('Times in the text resolve against it. By default, now'),
  })
  .meta({ id: 'IncomingMessage' });
export type IncomingMessage = z.infer<typeof IncomingMessage>;

export function isTooLong(text: string): boolean {
  // A character is one or two UTF-16 units, so most texts need no counting.
  return text.length > MAX_TEXT_CHARACTERS && Array.from(text).length > MAX_TEXT_CHARACTERS;
}
