import type { ModelConfig } from '../config/model.js';

export const LOOKUPS_PER_TURN = 6;
export const READ_TIMEOUT_MS = 60_000;
/** One before each look-up, one to decide, and a second try. */
export const CALLS_PER_TURN = LOOKUPS_PER_TURN + 2;

export function longestTurnMs({ timeoutMs, fallback }: ModelConfig): number {
  const callMs = timeoutMs + (fallback?.timeoutMs ?? 0);
  return CALLS_PER_TURN * callMs + LOOKUPS_PER_TURN * READ_TIMEOUT_MS;
}
