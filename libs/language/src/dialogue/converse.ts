import type { Answer, Situation, Utterance } from '../turn.js';

export function converse(burst: Utterance[], situation: Situation): Answer {
  throw new Error(`Not written yet: ${burst.length} messages to ${situation.employeeName}`);
}
