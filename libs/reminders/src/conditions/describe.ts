import type { Language } from '@onduty/kernel';
import type { Condition } from '../events.js';
import { messages } from '../messages/index.js';
import type { Commitment } from '../state.js';

/** What a model writes, and reads, for a colleague who has not answered. */
export const NO_ANSWER = 'no answer';

export function conditionOf(words: string): Condition {
  return words.toLowerCase() === NO_ANSWER ? { kind: 'unanswered' } : { kind: 'stated', words };
}

export function conditionInWords({ condition }: Commitment): string | undefined {
  return condition && (condition.kind === 'stated' ? condition.words : NO_ANSWER);
}

/** What a list calls a commitment whose description alone would mislead. */
export function titleOf({ kind, description: what, condition }: Commitment, language: Language) {
  const say = messages[language];
  if (kind === 'digest') return say.digest.heading({ what });
  if (condition?.kind === 'unanswered') return say.condition.chaseTitle({ what });
  if (!condition) return what;
  return say.condition
    .title({ what: what === condition.words ? '' : what, if: condition.words })
    .trim();
}

export function onlyIf(language: Language, condition: Condition | undefined): string[] {
  if (!condition) return [];
  const say = messages[language].condition;
  return [condition.kind === 'stated' ? say.onlyIf({ if: condition.words }) : say.unlessAnswered()];
}
