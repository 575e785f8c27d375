import { Echo, ToolCall } from '@onduty/kernel';
import { maskEcho } from '@onduty/models';
import { clip } from '@onduty/text';
import { z } from 'zod';
import { jsonBytes } from '../text.js';

/** An agent's checkpoint. Everything in it has been masked. */
export const Saved = z.object({
  history: z.array(
    z.union([
      z.object({ role: z.enum(['user', 'assistant']), text: z.string() }),
      z.object({
        role: z.literal('tool'),
        call: ToolCall,
        echo: Echo.optional(),
        text: z.string(),
      }),
    ]),
  ),
  /** The contract's notes that it has read. */
  notes: z.array(z.string()),
  /** The call that waits for approval, and its tool as `server.tool`. */
  pending: z.object({ call: ToolCall, target: z.string(), echo: Echo.optional() }).optional(),
});
export type Saved = z.infer<typeof Saved>;

const MAX_BYTES = 300_000;
const SHORTENED_RESULT = 500;

/** A model's reasoning goes back to it as it came, so it is masked only here, to be stored. */
export function checkpointOf(
  { history, notes, pending }: Saved,
  mask: (text: string) => string,
): string {
  const masked = <Item extends { echo?: Echo }>(item: Item): Item => ({
    ...item,
    echo: item.echo && maskEcho(item.echo, mask),
  });
  const saved = {
    history: history.map((message) => (message.role === 'tool' ? masked(message) : message)),
    notes,
    pending: pending && masked(pending),
  };
  return JSON.stringify(shortened(saved));
}

/** Shortens the oldest tool results until it fits. */
function shortened(saved: Saved): Saved {
  let excess = jsonBytes(saved) - MAX_BYTES;
  const history = saved.history.map((message) => {
    if (excess <= 0 || message.role !== 'tool') return message;
    const text = clip(message.text, SHORTENED_RESULT);
    excess -= jsonBytes(message.text) - jsonBytes(text);
    return { ...message, text };
  });
  return { ...saved, history };
}
