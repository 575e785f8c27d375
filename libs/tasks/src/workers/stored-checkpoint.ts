import { maskKnown, storable } from '@onduty/secrets';

/** Ids and signatures. They hold no words, and look so much like keys that masking would spoil them. */
const OPAQUE = /^(id|taskId|contextId|question|data|encrypted_content|(thought_)?signature)$/;

/**
 * A worker masks what it saves, but knows only its own secrets. Its executor must be able to read
 * a checkpoint again, so one in JSON is masked string by string.
 */
export function storedCheckpoint(checkpoint: string, secrets: readonly string[]): string {
  // A tool's arguments and results are often JSON themselves, within a string.
  const known = secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
  const masked = (key: string, value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    return OPAQUE.test(key) ? maskKnown(value, known) : storable(value, known);
  };
  try {
    return JSON.stringify(JSON.parse(checkpoint, masked));
  } catch {
    return storable(checkpoint, known);
  }
}
