import { z } from 'zod';
import { ChannelName, freeText, Language } from './fields.js';

export const MessageKind = z.enum(['reply', 'reminder', 'chase']);
export type MessageKind = z.infer<typeof MessageKind>;

const minuteOfDay = z.int().min(0).max(1439);

/** Minutes after local midnight, `from` included. `false` means that no hour is quiet. */
export const QuietHours = z.union([
  z.literal(false),
  z.object({ from: minuteOfDay, to: minuteOfDay }),
]);
export type QuietHours = z.infer<typeof QuietHours>;

export const Person = z.object({
  name: freeText.optional(),
  aliases: z.array(freeText),
  role: z.string().optional(),
  reportsTo: z.string().optional(),
  timezone: z.string().optional(),
  language: Language.optional(),
  quietHours: QuietHours.optional(),
  /** Their id on each channel. */
  channels: z.record(z.string(), z.string()),
});
export type Person = z.infer<typeof Person>;

/** `url` and `secret` keep their `${NAME}` references, which are read where they are used. */
export const WebhookConfig = z.object({
  url: z.string(),
  secret: z.string(),
  /** The sender id under which the channel echoes the employee's own messages. */
  botId: z.string().optional(),
});
export type WebhookConfig = z.infer<typeof WebhookConfig>;

/** An employee's folder as the log holds it: checked, with every default filled in. */
export const EmployeeConfig = z.object({
  name: z.string(),
  timezone: z.string(),
  manager: z.string(),
  people: z.record(z.string(), Person),
  channels: z.object({ webhook: WebhookConfig.optional() }),
  inbox: z.object({ settleMs: z.int().nonnegative() }),
  outbox: z.object({
    quietHours: QuietHours,
    minGapMs: z.int().nonnegative(),
    maxPerDay: z.int().positive(),
    /** Kinds of message that do not wait for the night to end. */
    urgent: z.array(MessageKind),
  }),
  /** Workspace files such as `AGENTS.md`, by name. */
  files: z.record(z.string(), freeText),
});
export type EmployeeConfig = z.infer<typeof EmployeeConfig>;

export function personOf(config: EmployeeConfig, key: string): Person | undefined {
  return Object.hasOwn(config.people, key) ? config.people[key] : undefined;
}

/** The key of `people` that a sender is, or a name for them that no key can be. */
export function identify(config: EmployeeConfig, channel: ChannelName, senderId: string): string {
  // Whoever is at the terminal has the machine's credentials, and says which person they are.
  if (channel === 'local') return senderId;
  const known = Object.entries(config.people).find(
    ([, person]) => person.channels[channel] === senderId,
  );
  return known?.[0] ?? `${channel}:${senderId}`;
}

/** Every name under which a person may own things, including those from before they were listed. */
export function identitiesOf(config: EmployeeConfig, person: string): string[] {
  const channels = Object.entries(personOf(config, person)?.channels ?? {});
  return [person, ...channels.map(([channel, senderId]) => `${channel}:${senderId}`)];
}
