import { z } from 'zod';
import { freeText } from '../fields.js';

// Every URL and secret here keeps its `${NAME}` references, which are read where they are used.

export const WebhookConfig = z.object({
  url: z.string(),
  secret: z.string(),
  /** The sender id under which the channel echoes the employee's own messages. */
  botId: z.string().optional(),
});
export type WebhookConfig = z.infer<typeof WebhookConfig>;

/** The employee's app or bot on a chat platform. The platform says which settings it has. */
export const AccountConfig = z.object({
  mode: z.enum(['webhook', 'connection']),
  /** Whether those who are not in `people` must first be admitted by the manager. */
  strangers: z.enum(['allow', 'ask']),
  settings: z.record(z.string(), z.string()),
});
export type AccountConfig = z.infer<typeof AccountConfig>;

/** A group's robot, which can only send. */
export const RobotConfig = z.object({
  platform: z.string(),
  url: z.string(),
  secret: z.string().optional(),
});
export type RobotConfig = z.infer<typeof RobotConfig>;

/** Picks events from another system. Every condition that is given must hold. */
export const EventRule = z.object({
  /** In these two, `*` stands for anything. */
  type: z.array(z.string()),
  source: z.array(z.string()).optional(),
  labels: z.array(z.string()).optional(),
  keywords: z.array(z.string()).optional(),
  notFrom: z.array(z.string()).optional(),
  /** A key of `people` or of `destinations`. Absent, the manager. */
  to: z.string().optional(),
  /** What a model is to make of them. */
  instruction: freeText.optional(),
});
export type EventRule = z.infer<typeof EventRule>;

export const EventHook = z.object({ secret: z.string(), rules: z.array(EventRule) });
export type EventHook = z.infer<typeof EventHook>;
