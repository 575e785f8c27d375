import { shortCode } from '@onduty/text';
import type { Party } from '../addresses.js';
import { following, type Emit, type LogEvent } from '../events/catalogue.js';
import type { Cause, Tick } from '../events/envelope.js';
import type { Limit } from '../events/turns.js';
import { localeOf, type Locale } from '../locale.js';
import type { Employee } from '../state.js';
import type { ActionPorts } from './ports.js';

/** Where an allowed action is carried out. */
export interface ActionContext {
  state: Employee;
  tick: Tick;
  ports: ActionPorts;
  cause: Cause;
  /** Makes the facts that follow from the verdict, or from the approval. */
  emit: Emit;
  /** On whose behalf, and where they hear of it. */
  party: Party;
  locale: Locale;
  /** The person whose word it is. Absent for a timer and for the administrator. */
  actor?: string;
  approvalId?: string;
  /** Short codes that were given out in this commit. */
  codes: Set<string>;
  /** Limits that were announced in this commit. */
  announced: Set<Limit>;
}

/** What the coordinator works with in one step. */
export type CoordinatorContext = Pick<ActionContext, 'state' | 'tick' | 'ports'>;

export function actionContextOf(
  { state, tick, ports }: CoordinatorContext,
  cause: Cause,
  party: Party,
): ActionContext {
  const { origin } = cause;
  return {
    state,
    tick,
    ports,
    cause,
    emit: following(cause, tick),
    party,
    locale: localeOf(party.recipient, tick.now),
    actor: origin.kind === 'person' ? origin.person : undefined,
    codes: new Set(),
    announced: new Set(),
  };
}

/** For what continues an earlier piece of work, and belongs in its trace. */
export function underTrace(context: ActionContext, { traceId }: Cause): ActionContext {
  return { ...context, emit: following({ ...context.cause, traceId }, context.tick) };
}

/** The facts that follow from an action, and what to tell the person who asked for it. */
export interface ActionResult {
  facts: LogEvent[];
  lines: string[];
}

export function together(results: ActionResult[]): ActionResult {
  return {
    facts: results.flatMap(({ facts }) => facts),
    lines: results.flatMap(({ lines }) => lines),
  };
}

export function newCode({ tick, codes }: ActionContext, inUse: (code: string) => boolean): string {
  const code = shortCode(tick.newId(), (candidate) => codes.has(candidate) || inUse(candidate));
  codes.add(code);
  return code;
}
