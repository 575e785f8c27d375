import {
  conversationKey,
  DecisionKind,
  instant,
  NO_SPEND,
  Outcome,
  type Employee,
  type LogEvent,
  type Received,
  type Spend,
  type Tick,
} from '@onduty/kernel';
import { dueAtOf, remindersOf } from '@onduty/reminders';
import { reservationsOf } from '@onduty/routines';
import { z } from 'zod';
import { ActionSchema } from './action-table.js';
import { begin } from './model/begin.js';
import { readBurst } from './turns/burst.js';
import { judge } from './validator.js';

/** The request-reply subject on which the loop takes a `message.received` that is not in the log. */
export const REHEARSE_SUBJECT = 'onduty.rehearse';

export const Rehearsal = z
  .object({
    intent: z.string(),
    dueAt: instant.nullable().describe('When the first reminder that it would set is due'),
    reminders: z
      .array(
        z.object({
          description: z.string(),
          next: z.array(instant).describe('Its first ten instants, or all if it has fewer'),
        }),
      )
      .describe('Each reminder that it would set'),
    decision: DecisionKind,
    verdict: Outcome,
    rule: z.string().describe('The rule behind the verdict'),
    actions: z.array(ActionSchema),
    lookups: z
      .array(z.object({ tool: z.string(), arguments: z.string().describe('As JSON') }))
      .describe('What the model looked up before it decided'),
  })
  .meta({ id: 'Rehearsal' });
export type Rehearsal = z.infer<typeof Rehearsal>;

export interface Rehearsed {
  rehearsal: Rehearsal;
  spent: Spend;
  /** What was wrong with each call, if the model gave nothing that could be used whole. */
  problems: string[];
}

export function beginRehearsal(state: Employee, message: Received, tick: Tick) {
  return begin(state, readBurst(state, [message], tick), reservationsOf(state), tick);
}

/** `all` are the events of the turn, none of which is committed. */
export function rehearsalOf(state: Employee, all: LogEvent[], now: number): Rehearsed {
  const made = all.findLast((event) => event.type === 'decision.made');
  if (!made) throw new Error("the day's budget is reserved by turns under way");
  const { intent, decision, actions } = made.data;
  const { outcome: verdict, rule, refusals } = judge(state, made, now);
  const standing = actions.filter((_, index) => !refusals.some(({ action }) => action === index));
  const [dueAt = null] = standing.flatMap(dueAtOf);
  const reminders = standing.flatMap((action) => remindersOf(action, state.config.calendar));
  const lookups = all
    .filter((event) => event.type === 'lookup.finished')
    .map(({ data }) => ({ tool: data.tool, arguments: data.arguments }));
  const problems = all.flatMap((event) =>
    event.type === 'model.called' ? [event.data.problem] : [],
  );
  const { offer } = made.data.turn ?? {};
  const waiting = offer?.isConfirmation && {
    verdict: 'needs_approval' as const,
    rule: 'needs-confirmation',
    actions: [...actions, ...offer.actions],
  };
  return {
    rehearsal: { intent, dueAt, reminders, decision, verdict, rule, actions, lookups, ...waiting },
    spent: all.find((event) => event.type === 'turn.ended')?.data.spent ?? NO_SPEND,
    problems: problems.at(-1) === undefined ? [] : problems.filter((one) => one !== undefined),
  };
}

/** The validator reads a person's own words from the inbox, where a real message would be. */
export function withWaiting(state: Employee, message: Received): Employee {
  const lane = { waiting: new Map([[message.id, message]]), unsettled: 0 };
  const lanes = new Map([[conversationKey(message.data.address), lane]]);
  return { ...state, inbox: { ...state.inbox, lanes } };
}
