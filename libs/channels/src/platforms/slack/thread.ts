import type { InboundMessage } from '@onduty/conversations';
import { z } from 'zod';
import { quoting } from '../kit/quotes.js';
import { HURRIED_TIMEOUT_MS } from '../kit/replies.js';
import { profileOf, type SlackApi } from './api.js';
import { SlackContent } from './content.js';
import { saidIn } from './read.js';

const Replies = z.object({
  messages: z.array(
    SlackContent.extend({
      ts: z.string(),
      subtype: z.string().optional(),
      user: z.string().optional(),
      /** An app's or a webhook's name. */
      username: z.string().optional(),
    }),
  ),
});

/** A message in a thread quotes the thread's first, unless it shares another. */
export async function withParent(api: SlackApi, message: InboundMessage): Promise<InboundMessage> {
  const { conversation, chat, thread } = message.place;
  if (thread === undefined || message.quoted || message.forwarded) return message;

  const signal = AbortSignal.timeout(HURRIED_TIMEOUT_MS);
  const form = { channel: chat ?? conversation, ts: thread, limit: '1' };
  const reply = await api('conversations.replies', Replies, { form, signal });
  if ('outcome' in reply) throw new Error(reply.reason);

  const parent = reply.body.messages.find(({ ts }) => ts === thread);
  if (!parent || parent.subtype === 'tombstone') return message;
  const { user, username } = parent;
  const name = username ?? (user && (await profileOf(api, user, signal))?.name);
  return quoting(message, saidIn(parent, name));
}
