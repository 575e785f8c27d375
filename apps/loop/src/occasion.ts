import type { EventData, LogEvent, Turn } from '@onduty/events';
import type { Commitment, Received } from '@onduty/state';

export type DecisionData = EventData<'decision.made'>;

/** Inputs about which the rules want a model's judgement. */
export interface Occasion {
  /** Somebody wrote, a reminder may have been overtaken, or the employee's own promise is due. */
  kind: 'message' | 'reminder' | 'follow_up';
  cause: LogEvent;
  turn: Turn;
  /** What the rules have settled. It stands whatever the model says, or if it says nothing. */
  settled: DecisionData;
  messages: Received[];
  /** Those whose timers fired. */
  commitments: Commitment[];
}

/** What the rules make of some inputs: decisions, and perhaps something left for a model. */
export interface Reading {
  events: LogEvent[];
  occasion?: Occasion;
}
