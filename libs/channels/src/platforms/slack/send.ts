import type { Button, Delivery, Edit, FindResult, SendResult } from '@onduty/delivery';
import type { Address } from '@onduty/kernel';
import { z } from 'zod';
import type { Failure } from '../kit/replies.js';
import type { SlackApi } from './api.js';
import { toMrkdwn } from './mrkdwn.js';

/** Slack's clock is not ours. */
const SKEW_MS = 5 * 60_000;
const LOOK_TIMEOUT_MS = 4500;

const History = z.object({
  has_more: z.boolean().optional(),
  messages: z.array(
    z.object({
      ts: z.string(),
      metadata: z
        .object({ event_payload: z.object({ id: z.unknown() }).partial() })
        .partial()
        .optional(),
      blocks: z.array(z.object({ block_id: z.string().optional() })).optional(),
    }),
  ),
});

export async function sendToSlack(
  api: SlackApi,
  { id, address, text, buttons = [] }: Delivery,
): Promise<SendResult> {
  const mrkdwn = toMrkdwn(text);
  const json = {
    channel: address.chat ?? address.conversation,
    thread_ts: address.thread,
    text: mrkdwn,
    blocks: [sectionOf(id, mrkdwn), ...buttons.map(actionsOf)],
    // The id is in both places, since Slack may drop metadata and still post.
    metadata: { event_type: 'onduty_message', event_payload: { id } },
    unfurl_links: false,
    unfurl_media: false,
  };
  const reply = await api('chat.postMessage', z.object({ ts: z.string().min(1) }), { json });
  return 'outcome' in reply ? reply : { outcome: 'confirmed', receiptId: reply.body.ts };
}

export async function editInSlack(
  api: SlackApi,
  { id, address, text, receiptId }: Edit,
): Promise<SendResult> {
  const channel = await channelOf(api, address);
  if (typeof channel !== 'string') return channel;
  const mrkdwn = toMrkdwn(text);
  const json = { channel, ts: receiptId, text: mrkdwn, blocks: [sectionOf(id, mrkdwn)] };
  const reply = await api('chat.update', z.unknown(), { json });
  return 'outcome' in reply ? reply : { outcome: 'confirmed', receiptId };
}

/** Without `verbatim`, a block makes a mention of a bare "@here". */
export function sectionOf(id: string, mrkdwn: string) {
  return { type: 'section', block_id: id, text: { type: 'mrkdwn', text: mrkdwn, verbatim: true } };
}

function actionsOf(row: Button[]) {
  const elements = row.map(({ label, value, style }) => ({
    type: 'button',
    action_id: value,
    value,
    style,
    text: { type: 'plain_text', text: label },
  }));
  return { type: 'actions', elements };
}

export async function findSent(
  api: SlackApi,
  { id, address }: Delivery,
  since: number,
): Promise<FindResult> {
  const channel = await channelOf(api, address);
  if (typeof channel !== 'string')
    return { outcome: 'unknown', reason: 'cannot open the direct chat' };

  const { thread } = address;
  const form = {
    channel,
    oldest: String(Math.floor((since - SKEW_MS) / 1000)),
    include_all_metadata: 'true',
    limit: '999',
    ...(thread !== undefined && { ts: thread }),
  };
  const method = thread === undefined ? 'conversations.history' : 'conversations.replies';
  const reply = await api(method, History, { form, timeoutMs: LOOK_TIMEOUT_MS });
  if ('outcome' in reply) return { outcome: 'unknown', reason: reply.reason };

  const found = reply.body.messages.find(
    ({ metadata, blocks }) =>
      metadata?.event_payload?.id === id || blocks?.some(({ block_id }) => block_id === id),
  );
  if (found) return { outcome: 'confirmed', receiptId: found.ts };
  return reply.body.has_more
    ? { outcome: 'unknown', reason: 'too many messages since' }
    : { outcome: 'absent' };
}

/** Most methods take no person's id for a direct chat. */
export async function channelOf(api: SlackApi, address: Address): Promise<string | Failure> {
  if (address.chat !== undefined || address.group) return address.chat ?? address.conversation;
  const Opened = z.object({ channel: z.object({ id: z.string() }) });
  const reply = await api('conversations.open', Opened, {
    form: { users: address.conversation },
    timeoutMs: LOOK_TIMEOUT_MS,
  });
  return 'outcome' in reply ? reply : reply.body.channel.id;
}
