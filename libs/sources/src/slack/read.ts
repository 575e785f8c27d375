import { SlackContent, slackPassagesOf } from '@onduty/channels';
import { toInstant, type Item, type SourceOf } from '@onduty/kernel';
import type { Position } from '@onduty/routines';
import { z } from 'zod';
import { Unreadable, whyUnread } from '../failure.js';
import { MAX_ITEMS, tidy } from '../items.js';
import { isFirstRead, markIfEmpty } from '../memo.js';
import type { Found, SourceContext } from '../source.js';
import { SlackError, Slack } from './api.js';

const text = z.string().nullish();
const Message = SlackContent.extend({
  ts: z.string().regex(/^\d{1,11}\.\d+$/),
  subtype: text,
  user: text,
  username: text,
  bot_id: text,
  files: z.array(z.object({ name: text })).nullish(),
});
type Message = z.infer<typeof Message>;

const History = z.object({ messages: z.array(Message) });
const Channels = z.object({ channels: z.array(z.object({ id: z.string(), name: text })) });
const Self = z.object({ user_id: z.string(), bot_id: text });
const Permalink = z.object({ permalink: z.string() });
const Person = z.object({ user: z.object({ name: text, real_name: text }) });

const CHANNEL_ID = /^[CGD][A-Z0-9]{8,}$/;
const COMINGS_AND_GOINGS = /^(channel|group)_(join|leave)$/;
const MENTION = /<@(\w+)(?:\|[^<>]*)?>/g;
const HEADLINE_LENGTH = 200;

const timeOf = ({ ts }: Message) => Math.floor(Number(ts) * 1000);

/** A first read takes the newest page. */
export async function readSlack(
  source: SourceOf<'slack'>,
  position: Position,
  context: SourceContext,
): Promise<Found> {
  const slack = new Slack(context);
  const self = await slack.call('auth.test', Self);
  const channel = await idOf(slack, source.channel);
  // Or a brief that is posted to the channel would be in the next one.
  const isOwn = ({ user, bot_id }: Message) =>
    user === self.user_id || (bot_id && bot_id === self.bot_id);
  const messages = (await history(slack, channel, position)).filter(
    (message) => !isOwn(message) && !COMINGS_AND_GOINGS.test(message.subtype ?? ''),
  );

  const names = new Map<string, string>();
  const items: Item[] = [];
  for (const message of messages.slice(0, MAX_ITEMS)) {
    try {
      const form = { channel, message_ts: message.ts };
      const { permalink } = await slack.call('chat.getPermalink', Permalink, form);
      await learnNames(slack, message, names);
      items.push(itemOf(message, permalink, names));
    } catch (error) {
      if (error instanceof SlackError && error.code === 'message_not_found') continue;
      if (items.length === 0) throw error;
      return { items, incomplete: whyUnread(error, context.signal) };
    }
  }
  if (messages.length <= MAX_ITEMS) return markIfEmpty({ items }, position);
  return {
    items,
    incomplete: (say) => say.slack.tooManyMessages({ limit: MAX_ITEMS, count: messages.length }),
  };
}

async function idOf(slack: Slack, channel: string): Promise<string> {
  if (CHANNEL_ID.test(channel)) return channel;
  const wanted = channel.replace(/^#/, '').toLowerCase();
  // One type at a time, since each needs a scope of its own.
  for (const types of ['public_channel', 'private_channel']) {
    for await (const { channels } of slack.pages('conversations.list', Channels, { types })) {
      const found = channels.find(({ name }) => name === wanted);
      if (found) return found.id;
    }
  }
  throw new Unreadable((say) => say.slack.noChannel({ channel: wanted }));
}

/** Oldest first. Slack gives the newest first, so half a history would leave a gap. */
async function history(slack: Slack, channel: string, position: Position): Promise<Message[]> {
  const { since = 0 } = position;
  const form = { channel, oldest: (since / 1000).toFixed(6), inclusive: 'true' };
  const all: Message[] = [];
  for await (const { messages } of slack.pages('conversations.history', History, form)) {
    const recent = messages.filter((message) => timeOf(message) >= since);
    all.push(...recent);
    if (isFirstRead(position) || recent.length < messages.length) break;
  }
  return all.sort((one, other) => Number(one.ts) - Number(other.ts));
}

/** Without the scope `users:read`, people go by their ids. */
async function learnNames(slack: Slack, message: Message, names: Map<string, string>) {
  const mentioned = [...slackPassagesOf(message).join(' ').matchAll(MENTION)].map(([, id]) => id);
  for (const user of [message.user, ...mentioned]) {
    if (!user || names.has(user)) continue;
    const person = await slack.call('users.info', Person, { user }).catch((error: unknown) => {
      if (error instanceof SlackError) return undefined;
      throw error;
    });
    names.set(user, person?.user.real_name || person?.user.name || user);
  }
}

function itemOf(message: Message, url: string, names: Map<string, string>): Item {
  const files = message.files?.map(({ name }) => name) ?? [];
  const words = plain([...slackPassagesOf(message), ...files].filter(Boolean).join(' · '), names);
  const author = message.username ?? names.get(message.user ?? '');
  return tidy({
    id: message.ts,
    title: author ? `${author}: ${words}` : words,
    detail: words.length > HEADLINE_LENGTH ? words : undefined,
    url,
    at: toInstant(timeOf(message)),
  });
}

/** Slack's markup as the words that people see. */
function plain(markup: string, names: Map<string, string>): string {
  return markup
    .replace(MENTION, (_mention, id: string) => `@${names.get(id) ?? id}`)
    .replace(/<#\w+\|([^<>]+)>/g, '#$1')
    .replace(/<[^<>|]*\|([^<>]+)>/g, '$1')
    .replace(/<!?([^<>]*)>/g, '$1')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
}
