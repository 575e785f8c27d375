import { z } from 'zod';

const amount = z.number().nonnegative();

/** `baseUrl` and `apiKey` keep their `${NAME}` references, which are read where they are used. */
export const Endpoint = z.object({
  provider: z.enum(['openai', 'anthropic']),
  model: z.string(),
  baseUrl: z.string().optional(),
  apiKey: z.string().optional(),
  timeoutMs: z.int().positive(),
  maxOutputTokens: z.int().positive(),
  /** For a million tokens, in the currency of the budgets. */
  price: z
    .object({
      input: amount,
      output: amount,
      cachedInput: amount.optional(),
      cacheWrite: amount.optional(),
    })
    .optional(),
  /** The provider's own fields, which are added to the body of each request. */
  extraBody: z.record(z.string(), z.unknown()).optional(),
});
export type Endpoint = z.infer<typeof Endpoint>;

export const ModelConfig = Endpoint.extend({ fallback: Endpoint.optional() });
export type ModelConfig = z.infer<typeof ModelConfig>;

/** A server with OpenAI's `/audio/transcriptions`. */
export const Transcription = Endpoint.pick({ model: true, baseUrl: true, apiKey: true });
export type Transcription = z.infer<typeof Transcription>;

export const Spend = z.object({ tokens: z.int().nonnegative(), money: z.number().nonnegative() });
export type Spend = z.infer<typeof Spend>;

export const NO_SPEND: Spend = { tokens: 0, money: 0 };

export function addSpend(one: Spend, other: Spend): Spend {
  return { tokens: one.tokens + other.tokens, money: one.money + other.money };
}
