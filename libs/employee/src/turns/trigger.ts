import type { News } from '@onduty/conversations';
import type { Budget, EventData, LogEvent, TurnInput, Turn } from '@onduty/kernel';
import type { Commitment } from '@onduty/reminders';
import type { RequestSummary, ReviewInHand } from '@onduty/tasks';

export type DecisionData = EventData<'decision.made'>;

/** Inputs about which the rules want a model's judgement. */
export interface Trigger extends TurnInput {
  /** What the rules have settled. It stands whatever the model says, or if it says nothing. */
  settled: DecisionData;

  /** Those whose timers fired. */
  commitments: Commitment[];
  news?: News[];
  /** `budget` is what its request has left. */
  review?: ReviewInHand & { isLast: boolean; summary: RequestSummary; budget: Budget };
}

/** What the rules make of some inputs: decisions, and perhaps something left for a model. */
export interface Reading {
  events: LogEvent[];
  trigger?: Trigger;
}

export interface Understood {
  settled: DecisionData & { turn: Turn };
  /** Something is left that a model could answer. */
  leftOver: boolean;
}
