import type { Inbound, Place } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { z } from 'zod';
import { ownPassagesOf, SlackContent } from './content.js';
import { fromMrkdwn } from './mrkdwn.js';

const File = z.object({
  id: z.string(),
  name: z.string().nullish(),
  mimetype: z.string().nullish(),
});

const Message = SlackContent.extend({
  type: z.enum(['message', 'app_mention']),
  subtype: z.enum(['file_share', 'thread_broadcast', 'me_message']).optional(),
  channel: z.string(),
  channel_type: z.string().optional(),
  user: z.string(),
  bot_id: z.string().nullish(),
  ts: z.string(),
  thread_ts: z.string().optional(),
  files: z.array(File).optional(),
});

const Deletion = z.object({ subtype: z.literal('message_deleted'), deleted_ts: z.string() });

const Departure = z.object({
  type: z.literal('member_left_channel'),
  channel: z.string(),
  user: z.string(),
});

const Callback = z.object({
  type: z.literal('event_callback'),
  authorizations: z
    .array(z.object({ user_id: z.string(), is_bot: z.boolean().optional() }))
    .optional(),
  event: z.unknown(),
});

const Click = z.object({
  type: z.literal('block_actions'),
  user: z.object({ id: z.string() }),
  container: z.object({ channel_id: z.string() }),
  message: z.object({ thread_ts: z.string().optional() }).optional(),
  actions: z.array(z.object({ value: z.string(), action_ts: z.string() })),
});

/** The same for a webhook and for Socket Mode. `askBotId` is for a payload that does not name the bot. */
export async function readPayload(
  payload: unknown,
  askBotId: () => Promise<string | undefined>,
): Promise<Inbound[]> {
  const click = Click.safeParse(payload).data;
  if (click) return clicksIn(click);

  const callback = Callback.safeParse(payload).data;
  const deletion = Deletion.safeParse(callback?.event).data;
  if (deletion) return [{ kind: 'recall', id: deletion.deleted_ts }];
  const departure = Departure.safeParse(callback?.event).data;
  if (departure)
    return [{ kind: 'leave', conversation: departure.channel, userId: departure.user }];
  const message = Message.safeParse(callback?.event).data;
  if (!message) return [];

  const { type, user, ts, files } = message;
  const text = ownPassagesOf(message).join('\n');
  const named = callback?.authorizations?.find(({ is_bot }) => is_bot !== false)?.user_id;
  const botId = named ?? (text.includes('<@') ? await askBotId() : undefined);
  const isDirect =
    message.channel_type === undefined
      ? message.channel.startsWith('D')
      : message.channel_type === 'im';
  return [
    {
      kind: 'message',
      // A mention comes twice, as two types of event with this one id.
      id: ts,
      place: placeOf(message.channel, user, isDirect, message.thread_ts),
      sender: { id: user, bot: Boolean(message.bot_id) || user === botId },
      text: fromMrkdwn(text, botId),
      mentioned: type === 'app_mention' || (botId !== undefined && text.includes(`<@${botId}`)),
      sentAt: Math.floor(Number(ts) * 1000),
      attachments: files?.map(attachmentOf),
    },
  ];
}

function clicksIn({ user, container, message, actions }: z.infer<typeof Click>): Inbound[] {
  const channel = container.channel_id;
  const place = placeOf(channel, user.id, channel.startsWith('D'), message?.thread_ts);
  return actions.map(({ value, action_ts }) => ({
    kind: 'click',
    id: `click-${action_ts}`,
    place,
    sender: user,
    value,
  }));
}

function placeOf(channel: string, user: string, isDirect: boolean, thread?: string): Place {
  return isDirect
    ? { conversation: user, chat: channel, thread, group: false }
    : { conversation: channel, thread, group: true };
}

function attachmentOf({ id, name, mimetype }: z.infer<typeof File>): Attachment {
  const kind = (['image', 'audio', 'video'] as const).find((type) => mimetype?.startsWith(type));
  return { kind: kind ?? 'file', name: name ?? undefined, ref: id };
}
