import { looksPasted, splitPasted, tailOf } from '@onduty/conversations';
import { type Attachment, type Employee, type Received, type Turn } from '@onduty/kernel';
import type { Utterance } from '@onduty/language';
import { converse, type Answer, type Situation } from '@onduty/reminders';
import { clip } from '@onduty/text';

const QUOTED_CHARACTERS = 1000;
/** For so long, "this" may mean what they have just forwarded. */
const JUST_FORWARDED_MS = 10 * 60_000;

/** What a message quotes, or else what its sender forwarded or attached, with it or just before. */
export function quoteFor(
  state: Employee,
  { data, at }: Received,
  burst: Received[],
  { address, speaker }: Turn,
): string | undefined {
  const forwards = burst.flatMap((message) => message.data.forwarded ?? []).join('\n');
  const last = tailOf(state, address).findLast(({ person }) => person === speaker.person);
  const isJustSent = last?.text === '' && Date.parse(at) - last.at <= JUST_FORWARDED_MS;
  const earlier = isJustSent ? last : undefined;
  const files = burst.flatMap((message) => message.data.attachments ?? []);
  const quote = [
    data.quoted?.text,
    forwards,
    namesOf(files),
    earlier?.quoted,
    namesOf(earlier?.attachments ?? []),
  ].find(Boolean);
  return quote ? clip(quote.trim(), QUOTED_CHARACTERS) : undefined;
}

function namesOf(files: Attachment[]): string {
  return files.flatMap(({ name, transcript }) => (transcript ? [] : (name ?? []))).join(', ');
}

/** The dialogue about reminders, which hears nothing that stands in a fence or a block quote. */
export function converseAroundQuotes(
  state: Employee,
  utterances: Utterance[],
  situation: Situation,
): Answer {
  const typed = utterances.map(withoutPaste);
  const answer = converse(typed, situation);

  const { focus, questions = [] } = situation.dialogue;
  const atHand = [
    ...focus,
    ...answer.dialogue.focus,
    ...typed.flatMap(({ about }) => about),
  ].flatMap((id) => state.commitments.all.get(id) ?? []);
  const outsideWords = [
    ...typed.map(({ quoted }) => quoted),
    ...[...questions.filter((question) => question.kind === 'when'), ...atHand].map(
      ({ outsideText, description }) => outsideText && description,
    ),
  ].filter((words) => words !== undefined);
  const isAllOutside = typed.some(({ text }) => looksPasted(text));
  const marked = <Described extends { description?: string }>(one: Described): Described =>
    one.description !== undefined &&
    (isAllOutside || outsideWords.some((words) => one.description?.includes(words)))
      ? { ...one, outsideText: true }
      : one;

  const asked = answer.dialogue.questions?.map((one) => (one.kind === 'when' ? marked(one) : one));
  return {
    ...answer,
    actions: answer.actions.map((one) =>
      one.type === 'CREATE_COMMITMENT' || one.type === 'UPDATE_COMMITMENT' ? marked(one) : one,
    ),
    dialogue: { ...answer.dialogue, ...(asked && { questions: asked }) },
  };
}

function withoutPaste(utterance: Utterance): Utterance {
  const { typed, pasted } = splitPasted(utterance.text);
  if (pasted === undefined) return utterance;
  const quoted = clip(pasted, QUOTED_CHARACTERS) || undefined;
  return { ...utterance, text: typed, quoted, isQuoteInside: true };
}
