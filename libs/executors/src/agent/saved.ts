import { ToolCall } from '@onduty/events';
import { clip } from '@onduty/speech';
import { z } from 'zod';
import { jsonBytes } from '../text.js';

/** An agent's checkpoint. Everything in it has been masked. */
export const Saved = z.object({
  history: z.array(
    z.union([
      z.object({ role: z.enum(['user', 'assistant']), text: z.string() }),
      z.object({ role: z.literal('tool'), call: ToolCall, text: z.string() }),
    ]),
  ),
  /** The contract's notes that it has read. */
  notes: z.array(z.string()),
  /** The call that waits for approval, and its tool as `server.tool`. */
  pending: z.object({ call: ToolCall, target: z.string() }).optional(),
});
export type Saved = z.infer<typeof Saved>;

const MAX_BYTES = 300_000;
const SHORTENED_RESULT = 500;

/** Shortens the oldest tool results until it fits. */
export function checkpointOf(saved: Saved): string {
  let excess = jsonBytes(saved) - MAX_BYTES;
  const history = saved.history.map((message) => {
    if (excess <= 0 || message.role !== 'tool') return message;
    const text = clip(message.text, SHORTENED_RESULT);
    excess -= jsonBytes(message.text) - jsonBytes(text);
    return { ...message, text };
  });
  return JSON.stringify({ ...saved, history });
}
