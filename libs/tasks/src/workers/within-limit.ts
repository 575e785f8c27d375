import type { Delivered } from '../contract.js';

const KEPT_OF_AN_ARTIFACT = 2000;
const MOST_RISKS = 20;

/** A result travels in one message. What does not fit is left out, and the result says so. */
export function withinLimit(delivered: Delivered, bytes: number): Delivered {
  const fits = (candidate: Delivered) => Buffer.byteLength(JSON.stringify(candidate)) <= bytes;
  if (fits(delivered)) return delivered;

  const withoutFiles = {
    ...delivered,
    artifacts: delivered.artifacts.map(({ name, text }) => ({ name, text })),
    risks: [
      `The result was over the limit of ${bytes} bytes, so it has no files.`,
      ...delivered.risks,
    ].slice(0, MOST_RISKS),
  };
  if (fits(withoutFiles)) return withoutFiles;

  const risk = `The result was over the limit of ${bytes} bytes, so its artifacts were cut short.`;
  const shortened = {
    ...delivered,
    artifacts: delivered.artifacts.map(({ name, text }) => ({
      name,
      text: text.slice(0, KEPT_OF_AN_ARTIFACT),
    })),
    risks: [risk, ...delivered.risks].slice(0, MOST_RISKS),
  };
  if (fits(shortened)) return shortened;

  const forgetful = { ...shortened, checkpoint: undefined };
  if (delivered.status !== 'suspended' && delivered.status !== 'blocked') return forgetful;
  const summary = `The work cannot be resumed: its checkpoint is over the limit of ${bytes} bytes.`;
  return { ...forgetful, status: 'failed', summary, call: undefined };
}
