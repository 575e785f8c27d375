import type { InboundMessage } from '@onduty/conversations';
import { untilAborted } from '@onduty/net';
import { z } from 'zod';
import { forwarding, joined, quoting, type Said } from '../kit/quotes.js';
import { HURRIED_TIMEOUT_MS } from '../kit/replies.js';
import { profileOf, type FeishuApi } from './api.js';
import { MERGED_FORWARD, readBody } from './message-content.js';

/** Each name costs a call. */
const MAX_NAMES = 10;

/** A merged forward comes with the messages that it holds. */
const Messages = z.object({
  data: z.object({
    items: z.array(
      z.object({
        msg_type: z.string(),
        deleted: z.boolean().optional(),
        sender: z.object({ id: z.string(), sender_type: z.string() }).partial().optional(),
        body: z.object({ content: z.string() }).optional(),
        mentions: z.array(z.object({ key: z.string(), name: z.string() })).nullish(),
      }),
    ),
  }),
});

export async function withQuoted(api: FeishuApi, message: InboundMessage): Promise<InboundMessage> {
  if (message.forwarded && message.text === '')
    return forwarding(message, await fetchMessage(api, message.id));
  if (message.replyTo === undefined) return message;
  return quoting(message, await fetchMessage(api, message.replyTo));
}

async function fetchMessage(api: FeishuApi, id: string): Promise<Said> {
  const signal = AbortSignal.timeout(HURRIED_TIMEOUT_MS);
  // The call may first wait for a token, which does not heed the signal.
  const asked = api(`/im/v1/messages/${encodeURIComponent(id)}`, Messages, undefined, { signal });
  const reply = await untilAborted(asked, signal);
  if ('outcome' in reply) throw new Error(reply.reason);

  const items = reply.body.data.items.filter(
    (one) => one.msg_type !== MERGED_FORWARD && !one.deleted,
  );
  const users = new Set(
    items.flatMap(({ sender }) => (sender?.sender_type === 'user' && sender.id) || []),
  );
  const named = [...users]
    .slice(0, MAX_NAMES)
    .map(async (user) => [user, (await profileOf(api, user, signal))?.name] as const);
  const names = new Map(await Promise.all(named));

  return joined(
    items.map(({ msg_type: type, sender, body, mentions }) => {
      const shown = new Map(mentions?.map(({ key, name }) => [key, `@${name}`]));
      const said = readBody({ id, type, json: body?.content ?? '', mentions: shown });
      return { ...said, sender: names.get(sender?.id ?? '') };
    }),
  );
}
