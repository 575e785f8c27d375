import { Schedule } from '@onduty/time';
import { z } from 'zod';
import { Address } from '../addresses.js';
import { freeText } from '../fields.js';
import { ModelConfig } from './model.js';
import { Runner, Sandbox, Verification } from './runners.js';
import { Source } from './sources.js';
import { ListedTool } from './tools.js';

/** L0 advises only. L1 is reversible, and runs. L2 needs a rollback plan, and L3 an approval. */
export const Level = z.enum(['L0', 'L1', 'L2', 'L3']);
export type Level = z.infer<typeof Level>;

export const RiskCategory = z.enum([
  'read',
  'change',
  'release',
  'infrastructure',
  'access',
  'finance',
  'compliance',
]);
export type RiskCategory = z.infer<typeof RiskCategory>;

/** Keys of `people`, or roles. */
const who = z.array(z.string());

export const Operation = z.object({
  level: Level,
  category: RiskCategory,
  description: z.string().optional(),
  /** Who may ask for it. Absent, every member, and a stranger with an approval. */
  allow: who.optional(),
  /** Who approves it, in place of the policy's approvers. */
  approvers: who.optional(),
});
export type Operation = z.infer<typeof Operation>;

export function writes({ level, category }: Operation): boolean {
  return level !== 'L0' && category !== 'read';
}

/** The one operation of an executor that declares only a `level`. */
export const SOLE_OPERATION = 'run';

export const DEFAULT_POOL = 'default';
/** A pool's name is one token of a NATS subject. */
export const POOL_NAME = /^[\w-]{1,64}$/;

export const Executor = z.object({
  description: z.string(),
  operations: z.record(z.string(), Operation),
  model: ModelConfig.optional(),
  runner: Runner,
  /** A message with one of these goes to it, when there is no model to choose. */
  keywords: z.array(z.string()).default([]),
  pool: z.string().default(DEFAULT_POOL),
  /** For one attempt. */
  timeoutMs: z
    .int()
    .positive()
    .default(15 * 60_000),
  /** For the whole task, from when it is first dispatched, with all its waiting. */
  deadlineMs: z
    .int()
    .positive()
    .default(24 * 3_600_000),
  verify: Verification.optional(),
  sandbox: Sandbox.optional(),
});
export type Executor = z.infer<typeof Executor>;

/** Lets some people have messages sent elsewhere without an approval, or L2 work without a yes. */
export const Grant = z.object({
  who,
  /** Keys of `destinations` or of `people`. */
  destinations: z.array(z.string()),
  /** Each is `executor.operation`, or an executor for all of its operations. */
  operations: z.array(z.string()).optional(),
});
export type Grant = z.infer<typeof Grant>;

/** What a routine gives an executor each time. */
export const RoutineWork = z.object({
  executor: z.string(),
  goal: freeText,
  operations: z.array(z.string()).optional(),
  rollback: freeText.optional(),
  definitionOfDone: freeText.optional(),
});
export type RoutineWork = z.infer<typeof RoutineWork>;

/** Lets one routine write. It holds its own copy of the work, so no edit of the routine widens it. */
export const RoutineGrant = z.object({
  routine: z.string(),
  work: RoutineWork,
  schedule: Schedule,
});
export type RoutineGrant = z.infer<typeof RoutineGrant>;

/** What a routine that was asked for in chat, or a link that a model wrote, may reach. */
export const FromChat = z.object({
  /** Hosts, such as `example.com` or `*.example.com`. */
  allow: z.array(z.string()),
  /** The token is a `${NAME}` reference, for these repositories or `owner/*`, and for `who`. */
  github: z
    .object({ token: z.string(), repos: z.array(z.string()), who: who.optional() })
    .optional(),
});
export type FromChat = z.infer<typeof FromChat>;

export const Budget = z.object({
  tokens: z.int().positive().optional(),
  money: z.number().positive().optional(),
});
export type Budget = z.infer<typeof Budget>;

/** The part of a person that carries rights. */
export const Identity = z.object({
  role: z.string().optional(),
  reportsTo: z.string().optional(),
  /** Their id on each channel. */
  channels: z.record(z.string(), z.string()),
  /** The name under which the manager added them in chat. Their key is then `<channel>:<id>`. */
  addedAs: z.string().optional(),
});

export const DEFAULT_APPROVALS = { approvers: [], expiresMs: 24 * 3_600_000 };
export const DEFAULT_BUDGETS = {
  turn: { tokens: 200_000 },
  task: { tokens: 500_000 },
  day: { tokens: 10_000_000 },
};

/** What belongs to the manager, and changes only with their consent. */
export const Policy = z.object({
  manager: z.string(),
  people: z.record(z.string(), Identity),
  /** With no approvers, the manager approves. */
  approvals: z.object({ approvers: who, expiresMs: z.int().positive() }).default(DEFAULT_APPROVALS),
  executors: z.record(z.string(), Executor).default({}),
  /** Absent, every executor may be given work. */
  allowAgents: z.array(z.string()).optional(),
  destinations: z.record(z.string(), Address).default({}),
  grants: z.record(z.string(), Grant).default({}),
  routineGrants: z.record(z.string(), RoutineGrant).default({}),
  /** By `routine/source`. Each is a copy of the source, so no edit of the routine widens it. */
  sourceGrants: z.record(z.string(), Source).default({}),
  fromChat: FromChat.default({ allow: [] }),
  tools: z.record(z.string(), ListedTool).default({}),
  budgets: z
    .object({ turn: Budget, task: Budget, day: Budget, strangers: Budget.optional() })
    .default(DEFAULT_BUDGETS),
});
export type Policy = z.infer<typeof Policy>;

/** One difference between two policies. Values are JSON, and absent for what is added or removed. */
export const PolicyChange = z.object({
  path: z.string(),
  from: z.string().optional(),
  to: z.string().optional(),
});
export type PolicyChange = z.infer<typeof PolicyChange>;

/** In an operation's `allow`, it opens the operation to strangers too. */
export const ANYONE = 'anyone';
