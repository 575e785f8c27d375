import { asDetails, asTime } from './fragment.js';
import { readMessage } from './message.js';
import { isLoose, type Create, type Reader, type ReminderRequest } from './request.js';
import type { Utterance } from './utterance.js';

/**
 * The requests in a burst, with one that was spread over several messages put back together.
 * While a question is open, a leading time is its answer and no part of what follows.
 */
export function parseBurst(
  burst: Utterance[],
  reader: Reader,
  { questionOpen }: { questionOpen: boolean },
): ReminderRequest[] {
  const requests: ReminderRequest[] = [];
  for (const next of burst.flatMap((utterance) => readMessage(utterance, reader))) {
    const last = requests.at(-1);
    const isAnswer = questionOpen && requests.length === 1;
    const whole =
      last && (withLaterPart(last, next) ?? (isAnswer ? undefined : withEarlierPart(last, next)));
    if (whole) requests.pop();
    requests.push(whole ?? next);
  }
  return requests;
}

/** "Remind me at 3" / "to call Sam". */
function withLaterPart(
  create: ReminderRequest,
  part: ReminderRequest,
): ReminderRequest<Create> | undefined {
  if (create.kind !== 'create' || !create.source.addressed || !isLoose(part)) return undefined;
  if (create.description !== '' || create.again === 'said') return undefined;
  const answer = create.times.length === 0 ? asTime(part, { answer: true }) : undefined;
  if (answer) return { ...create, times: [answer] };

  const { description, time, marked } = asDetails(part);
  const answersQuestion = create.times.length === 0 && (marked || time !== undefined);
  if (!part.source.addressed && !answersQuestion) return undefined;
  if (part.phrase.has(/\?\s*$/)) return undefined;
  const times = time ? [...create.times, time] : create.times;
  return { ...create, description, times, again: description === '' ? create.again : 'no' };
}

/** "At 3pm" / "remind me to call Sam", or "call Sam at 3" / "remind me". */
function withEarlierPart(
  part: ReminderRequest,
  create: ReminderRequest,
): ReminderRequest<Create> | undefined {
  if (create.kind !== 'create' || part.kind !== 'fragment') return undefined;
  if (!part.source.addressed || !create.source.addressed) return undefined;

  const { description, time } = asDetails(part);
  const fillsTime = description === '' && time !== undefined;
  const fillsDescription = create.description === '' && create.again === 'possible';
  if (!fillsTime && !fillsDescription) return undefined;
  return {
    ...create,
    description: create.description || description,
    times:
      time && (fillsTime || create.times.length === 0) ? [time, ...create.times] : create.times,
    again: description === '' ? create.again : 'no',
  };
}
