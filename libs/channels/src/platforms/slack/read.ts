import type { Inbound, InboundMessage, Place } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { z } from 'zod';
import { forwarding, joined, quoting, type Said } from '../kit/quotes.js';
import { ownPassagesOf, passagesOf, sharedIn, SlackContent, type SlackFile } from './content.js';
import { fromMrkdwn } from './mrkdwn.js';

const Message = SlackContent.extend({
  type: z.enum(['message', 'app_mention']),
  subtype: z.enum(['file_share', 'thread_broadcast', 'me_message']).optional(),
  channel: z.string(),
  channel_type: z.string().optional(),
  user: z.string(),
  bot_id: z.string().nullish(),
  ts: z.string(),
  thread_ts: z.string().optional(),
});

const Change = Message.pick({ channel: true, channel_type: true }).extend({
  subtype: z.literal('message_changed'),
  message: Message.omit({ type: true, channel: true }).extend({
    subtype: z.string().optional(),
    /** Absent when only a link's preview or a count of replies has changed. */
    edited: z.unknown().optional(),
  }),
  previous_message: SlackContent.optional(),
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

  const named = callback?.authorizations?.find(({ is_bot }) => is_bot !== false)?.user_id;
  const botIdFor = async (content: SlackContent) =>
    named ?? (ownWordsOf(content).includes('<@') ? await askBotId() : undefined);
  const change = Change.safeParse(callback?.event).data;
  if (change) return changesIn(change, await botIdFor(change.message));
  const message = Message.safeParse(callback?.event).data;
  return message ? [withShared(messageOf(message, await botIdFor(message)), message)] : [];
}

const ownWordsOf = (content: SlackContent) => ownPassagesOf(content).join('\n');

function messageOf(
  message: Omit<z.infer<typeof Message>, 'subtype'>,
  botId: string | undefined,
): InboundMessage {
  const { type, user, ts, files } = message;
  const text = ownWordsOf(message);
  const isDirect =
    message.channel_type === undefined
      ? message.channel.startsWith('D')
      : message.channel_type === 'im';
  return {
    kind: 'message',
    // A mention comes twice, as two types of event with this one id.
    id: ts,
    place: placeOf(message.channel, user, isDirect, message.thread_ts),
    sender: { id: user, bot: Boolean(message.bot_id) || user === botId },
    text: fromMrkdwn(text, botId),
    mentioned: type === 'app_mention' || (botId !== undefined && text.includes(`<@${botId}`)),
    sentAt: Math.floor(Number(ts) * 1000),
    attachments: files?.map(attachmentOf),
  };
}

/** A shared message is a quote if its sender adds anything, and else a forward. */
function withShared(message: InboundMessage, content: SlackContent): InboundMessage {
  const shared = sharedIn(content).map(({ content, author }) => saidIn(content, author));
  if (shared.length === 0) return message;
  const addsNothing = ownWordsOf(content) === '' && !content.files?.length;
  return (addsNothing ? forwarding : quoting)(message, joined(shared));
}

/** All that a reader sees of somebody else's message. */
export function saidIn(content: SlackContent, sender: string | undefined): Said {
  const text = fromMrkdwn(passagesOf(content).join('\n'), undefined);
  return { text, sender, attachments: content.files?.map(attachmentOf) ?? [] };
}

function changesIn(change: z.infer<typeof Change>, botId: string | undefined): Inbound[] {
  const { channel, channel_type, message, previous_message: previous } = change;
  // This is how a message that has replies is deleted.
  if (message.subtype === 'tombstone') return [{ kind: 'recall', id: message.ts }];
  if (!message.edited || (previous && ownWordsOf(previous) === ownWordsOf(message))) return [];

  const edited = { ...message, type: 'message', channel, channel_type } as const;
  const { id, place, sender, text } = messageOf(edited, botId);
  return [{ kind: 'edit', id, place, sender, text }];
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

function attachmentOf({ id, name, mimetype, size, transcription }: SlackFile): Attachment {
  const kind = (['image', 'audio', 'video'] as const).find((type) => mimetype?.startsWith(type));
  // The start of a long clip must not pass for all of it.
  const transcript = transcription?.preview.has_more ? undefined : transcription?.preview.content;
  return { kind: kind ?? 'file', name, ref: id, mediaType: mimetype, size, transcript };
}
