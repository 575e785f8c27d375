import { WorkCalendar } from '@onduty/time';
import { z } from 'zod';
import { ChannelName } from '../addresses.js';
import { entryOf, freeText, Language } from '../fields.js';
import { AccountConfig, EventHook, RobotConfig, WebhookConfig } from './channels.js';
import { ModelConfig, Transcription } from './model.js';
import { Identity, Policy } from './policy.js';
import { RoutineSpec } from './routines.js';
import { FolderSkill } from './skills.js';

export const MessageKind = z.enum([
  'reply',
  'reminder',
  'chase',
  'notice',
  'approval',
  'question',
  'result',
  'brief',
]);
export type MessageKind = z.infer<typeof MessageKind>;

const minuteOfDay = z.int().min(0).max(1439);

/** Minutes after local midnight, `from` included. */
export const Hours = z.object({ from: minuteOfDay, to: minuteOfDay });
export type Hours = z.infer<typeof Hours>;

/** `false` means that no hour is quiet. */
export const QuietHours = z.union([z.literal(false), Hours]);
export type QuietHours = z.infer<typeof QuietHours>;

export const Person = Identity.extend({
  name: freeText.optional(),
  /** The name is from a platform's directory, where they may have chosen it themselves. */
  nameUnverified: z.literal(true).optional(),
  aliases: z.array(freeText),
  timezone: z.string().optional(),
  language: Language.optional(),
  quietHours: QuietHours.optional(),
  /** Read on every turn with them, in groups too. */
  preferences: z.array(freeText).default([]),
  /** The order in which their channels are tried. Any that it leaves out come after. */
  reach: z.array(ChannelName).optional(),
});
export type Person = z.infer<typeof Person>;

/** Picks group messages that do not address the employee. Every condition that is given must hold. */
export const ListenRule = z.object({
  conversation: z.string().optional(),
  /** Keys of `people`, or roles. */
  from: z.array(z.string()).optional(),
  /** Any one of them, in any case. */
  keywords: z.array(z.string()).optional(),
});
export type ListenRule = z.infer<typeof ListenRule>;

/** An employee's folder as the log holds it: checked, with every default filled in. */
export const EmployeeConfig = Policy.extend({
  name: z.string(),
  role: z.string().optional(),
  duties: z.array(z.string()).default([]),
  timezone: z.string(),
  workingHours: Hours.optional(),
  model: ModelConfig.optional(),
  transcription: Transcription.optional(),
  people: z.record(z.string(), Person),
  channels: z.object({ webhook: WebhookConfig.optional() }),
  /** By platform. */
  accounts: z.record(ChannelName, AccountConfig).default({}),
  /** By the name that is their conversation on the `robot` channel. */
  robots: z.record(z.string(), RobotConfig).default({}),
  /** By the last part of the path to which the other system posts. */
  events: z.record(z.string(), EventHook).default({}),
  inbox: z.object({ settleMs: z.int().nonnegative(), listen: z.array(ListenRule).default([]) }),
  outbox: z.object({
    quietHours: QuietHours,
    minGapMs: z.int().nonnegative(),
    maxPerDay: z.int().positive(),
    /** Kinds of message that do not wait for the night to end. */
    urgent: z.array(MessageKind),
    /** Kinds that are sent once more when nothing can tell whether they arrived. */
    repeatInDoubt: z.array(MessageKind).default(['reminder', 'approval']),
  }),
  calendar: WorkCalendar.default({ off: [], on: [] }),
  routines: z.record(z.string(), RoutineSpec).default({}),
  /** Workspace files such as `AGENTS.md`, by name. */
  files: z.record(z.string(), freeText),
  /** By name. Absent if the folder has none. */
  skills: z.record(z.string(), FolderSkill).optional(),
});
export type EmployeeConfig = z.infer<typeof EmployeeConfig>;

export function policyOf(config: EmployeeConfig): Policy {
  // Parsing drops whatever the policy does not cover.
  return Policy.parse(config);
}

/** A configuration with the policy in force in place of the one that it came with. */
export function withPolicy(config: EmployeeConfig, policy: Policy): EmployeeConfig {
  const people = Object.entries(policy.people).map(([key, identity]) => {
    const { role, reportsTo, channels, addedAs } = identity;
    const profile = entryOf(config.people, key) ?? { aliases: [], preferences: [] };
    const added = addedAs !== undefined && { addedAs, name: addedAs };
    return [key, { ...profile, role, reportsTo, channels, ...added }] as const;
  });
  const { allowAgents } = policy;
  return { ...config, ...policy, allowAgents, people: Object.fromEntries(people) };
}
