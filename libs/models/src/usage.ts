import { estimateInput, estimateTokens, type Usage } from '@onduty/kernel';
import { z } from 'zod';
import type { Completion, Request } from './providers/provider.js';

/** Servers that do not count tokens leave the numbers out, or send zeros. */
const count = z.int().positive().optional().catch(undefined);

const Reported = z
  .object({
    input_tokens: count,
    output_tokens: count,
    total_tokens: count,
    input_token_details: z.object({ cache_read: count, cache_creation: count }).catch({}),
    output_token_details: z.object({ reasoning: count }).catch({}),
  })
  .transform((usage) => {
    const { input_tokens: input, output_tokens: output, total_tokens: total } = usage;
    // Gemini bills thinking as output, and counts it only in the total.
    const uncounted = input && total ? Math.max(0, total - input - (output ?? 0)) : 0;
    return {
      input,
      output: (output ?? 0) + uncounted || undefined,
      cached: usage.input_token_details.cache_read,
      cacheWritten: usage.input_token_details.cache_creation,
      thinking: usage.output_token_details.reasoning ?? uncounted,
    };
  });

/** The counts that the server gave. */
export function reportedBy({ usage }: Completion): Partial<z.infer<typeof Reported>> {
  return Reported.safeParse(usage).data ?? {};
}

/** The counts that are charged, with estimates where the server gave none. */
export function usageOf(
  completion: Completion,
  { endpoint, prompt }: Pick<Request, 'endpoint' | 'prompt'>,
): Usage {
  const { input, output, cached, cacheWritten } = reportedBy(completion);
  const { text, toolCalls, ending } = completion;
  const written = estimateTokens(text + toolCalls.map(({ json }) => json).join(''));
  const limit = endpoint.maxOutputTokens;
  return {
    input: input ?? estimateInput(prompt),
    output: output ?? (ending === 'cut-off' ? limit : Math.min(written, limit)),
    cached,
    cacheWritten,
  };
}
