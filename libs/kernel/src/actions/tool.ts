import { z } from 'zod';
import type { LogEvent, Received, Turn } from '../events/catalogue.js';
import type { Tick } from '../events/envelope.js';
import type { Found } from '../model/found.js';
import type { Employee } from '../state.js';
import { typeOf, type TaggedSchema } from './action.js';

export const proposedText = (limit: number) => z.string().trim().min(1).max(limit);
export const proposedName = proposedText(256);

export const proposedTime = proposedText(200);

/** What is wrong with a proposal, in words for the model. */
export class Malformed extends Error {}

/** What began a model's turn. */
export interface TurnInput {
  /** Somebody wrote, a reminder may be needless, a promise is due, something happened, or work ended. */
  kind: 'message' | 'reminder' | 'follow_up' | 'news' | 'review';
  cause: LogEvent;
  turn: Turn;
  messages: Received[];
}

export interface ProposalContext {
  state: Employee;
  trigger: TurnInput;
  tick: Tick;
  /** By the turn's look-ups so far. */
  found: Found[];
}

export interface ActionTool<Self> {
  /** What the model is shown, and may write. */
  schema: TaggedSchema;
  /** A model may also put it to an approver, with `REQUEST_APPROVAL`. */
  isRequestable?: true;
  /** A model is not shown it while the employee has no executors. */
  needsExecutors?: true;
  /** From what `schema` accepted: times become instants, and new things get their ids. */
  resolve(context: ProposalContext, proposed: never): Self;
}

/** One action as a model wrote it, which its tool's schema has accepted. */
export interface Proposed {
  type: string;
}

export function resolveWith<Self>(
  tools: ActionTool<Self>[],
  context: ProposalContext,
  proposed: Proposed,
): Self {
  const tool = tools.find(({ schema }) => typeOf(schema) === proposed.type);
  if (!tool) throw new Malformed(`There is no action ${proposed.type}.`);
  return tool.resolve(context, proposed as never);
}
