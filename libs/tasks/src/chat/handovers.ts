import type { Employee } from '@onduty/kernel';
import { readHandover, withoutLeadingName, type Utterance } from '@onduty/language';
import { converse, type Situation } from '@onduty/reminders';
import { executorsAllowed } from '../authority/assessment.js';

const SENTENCE_END = /(?<=[.!?;]\s|[。！？；\n])/;
/** Each is read apart, which a pasted log must not make slow. */
const MAX_SENTENCES = 20;

/**
 * A handover's goal and a reminder's text both run to the end of the message, so whichever came
 * first would swallow the other. Such a message is read as the two that it might have been.
 */
export function splitAtHandover(
  { config }: Employee,
  utterance: Utterance,
  situation: Situation,
): Utterance[] {
  // With a model, the rules read no handover.
  if (config.model || !utterance.addressed) return [utterance];
  const executors = executorsAllowed(config).map(([name]) => name);
  const handsOver = (text: string) =>
    readHandover(withoutLeadingName(text, config.name), executors) !== undefined;
  const saying = (text: string) => ({ ...utterance, text: text.trim() });
  // "Ping me when done" sets nothing, and stays with the goal.
  const reminds = (text: string) =>
    converse([saying(text)], situation).actions.some(({ type }) => type === 'CREATE_COMMITMENT');

  const sentences = utterance.text.split(SENTENCE_END, MAX_SENTENCES);
  const before = (index: number) => sentences.slice(0, index).join('');
  const isHandover = handsOver(utterance.text);
  const cut = sentences.findIndex((sentence, index) => {
    if (index === 0) return false;
    if (isHandover) return reminds(sentence);
    // Without its @, "ask sre to…" may be what they want to be reminded of.
    return /^\s*[@＠]/.test(sentence) && handsOver(sentence) && reminds(before(index));
  });
  if (cut < 0) return [utterance];
  return [before(cut), utterance.text.slice(before(cut).length)].map(saying);
}
