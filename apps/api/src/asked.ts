import { intentionOf, unwrapped, wordRefusal, wordsOf } from '@onduty/employee';
import type { Action, Employee, EventData, Language } from '@onduty/kernel';
import { z } from 'zod';

/** An action for a person to read. Only overseers may be shown it, since it has anybody's words. */
export const Asked = z
  .object({
    intention: z.string().describe('What kind of thing, as it would end "asked to…"'),
    words: z.string().optional().describe('What it would say, keep or have done'),
    target: z.string().optional().describe('The executor, person, destination or routine'),
  })
  .meta({ id: 'Asked' });
export type Asked = z.infer<typeof Asked>;

export const Refused = z
  .object({ asked: Asked.optional(), reason: z.string().describe('As the asker would be told it') })
  .meta({ id: 'Refused' });
export type Refused = z.infer<typeof Refused>;

export function askedIn(state: Employee, action: Action, language: Language): Asked {
  const inner = unwrapped(action);
  return {
    intention: intentionOf(inner, language),
    words: wordsOf(state, inner),
    target: targetOf(inner),
  };
}

function targetOf(action: Action): string | undefined {
  if ('executor' in action) return action.executor;
  if ('routine' in action) return action.routine;
  return 'to' in action && typeof action.to === 'string' ? action.to : undefined;
}

/** Each of a decision's actions that its verdict refused, and why. */
export function refusedBy(
  state: Employee,
  { outcome, rule, refusals }: EventData<'verdict.reached'>,
  actions: Action[],
  language: Language,
): Refused[] {
  const whole = outcome === 'refused' ? [{ action: 0, rule }] : [];
  return (refusals ?? whole).map((refusal) => {
    const action = actions[refusal.action];
    return {
      asked: action && askedIn(state, action, language),
      reason: wordRefusal(state.config, refusal, language),
    };
  });
}
