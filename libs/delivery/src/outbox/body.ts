import { localeOf, type Language } from '@onduty/kernel';
import { split } from '@onduty/text';
import { describeInstant } from '@onduty/time';
import type { OutboxContext } from '../channel.js';
import { messages } from '../messages/index.js';
import { queuedTextOf, type Outgoing } from '../state.js';

/** Later than this, a reminder says that it is late. */
const ON_TIME_MS = 5000;

const MAX_PIECES = 50;

export function asRepeat(text: string, language: Language): string {
  return `${messages[language].repeat()}\n${text}`;
}

/** Undefined when it fits. Each piece has room for the mark that it may come to need. */
export function piecesOf(
  { traitsOf }: OutboxContext,
  message: Outgoing,
  body: string,
): string[] | undefined {
  const { address, recipient } = message;
  const traits = traitsOf(address);
  const fits = (piece: string) => traits.fits(asRepeat(piece, recipient.language), address);
  if (fits(body)) return undefined;

  const pieces = split(body, fits);
  if (pieces.length <= MAX_PIECES) return pieces;
  return [...pieces.slice(0, MAX_PIECES - 1), messages[recipient.language].cut()];
}

/** The text with which messages go out together. */
export function bodyOf(parts: Outgoing[], now: number): string {
  return parts.map((part) => withLateness(part, now)).join('\n\n');
}

function withLateness(message: Outgoing, now: number): string {
  const { dueAt, recipient } = message;
  const text = queuedTextOf(message);
  const due = dueAt === undefined ? now : Date.parse(dueAt);
  if (now - due <= ON_TIME_MS) return text;
  const when = describeInstant(due, localeOf(recipient, now));
  return `${text}\n${messages[recipient.language].late({ due: when })}`;
}
