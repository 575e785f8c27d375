import { following, type EventOf, type LogEvent, type Moment } from '@onduty/events';
import { converse } from '@onduty/language';
import type { Employee, Received } from '@onduty/state';
import { isAddressed, noiseIn, quotedLine } from './attention.js';
import { situationOf, speakerOf } from './situation.js';

type Decision = EventOf<'decision.made'>;

/** Decides every message of one sender's burst: noise one by one, and the rest together. */
export function decideBurst(state: Employee, burst: Received[], moment: Moment): Decision[] {
  const decisions: Decision[] = [];
  const spoken: Received[] = [];
  for (const message of burst) {
    const noise = noiseIn(state, message);
    if (noise) decisions.push(ignore(message, [message], noise, moment));
    else spoken.push(message);
  }

  const [first] = spoken;
  if (!first) return decisions;
  const opening = spoken.find((message) => isAddressed(state, message));
  const decision =
    opening?.origin.kind === 'person'
      ? answer(state, spoken, opening, opening.origin.person, moment)
      : ignore(first, spoken, 'not addressed', moment);
  return [...decisions, decision];
}

function ignore(cause: Received, messages: Received[], reason: string, moment: Moment): Decision {
  const emit = following(cause, moment);
  return emit('decision.made', {
    inputs: messages.map(({ id }) => id),
    intent: 'none',
    decision: 'IGNORE',
    reason,
    actions: [],
  });
}

function answer(
  state: Employee,
  messages: Received[],
  opening: Received,
  person: string,
  moment: Moment,
): Decision {
  const { address } = opening.data;
  const speaker = speakerOf(state, opening, person);
  const utterances = messages.map((message) => ({
    eventId: message.id,
    text: message.data.text,
    sentAt: Date.parse(message.data.sentAt),
    addressed: isAddressed(state, message),
    about: quotedLine(state, message)?.commitmentIds ?? [],
  }));
  const { language, dialogue, ...decision } = converse(
    utterances,
    situationOf(state, address, speaker, moment),
  );

  const emit = following(opening, moment);
  return emit('decision.made', {
    ...decision,
    inputs: messages.map(({ id }) => id),
    turn: { address, speaker: { ...speaker, language }, dialogue },
  });
}

export function decideTimer(fired: EventOf<'timer.fired'>, moment: Moment): Decision {
  const emit = following(fired, moment);
  return emit('decision.made', {
    inputs: [fired.id],
    intent: 'follow_up',
    decision: 'REPLY',
    reason: 'a timer fell due',
    actions: [{ type: 'FOLLOW_UP', timerId: fired.data.timerId }],
  });
}

const APOLOGY = {
  en: "Sorry, I couldn't handle that message, so I did nothing about it. Please say it another way.",
  zh: '抱歉，这条消息我没能处理，所以什么都没做。请换个说法再发一次。',
};

/** Takes a burst that cannot be decided out of the way, and tells its sender if they expect it. */
export function setBurstAside(
  state: Employee,
  burst: [Received, ...Received[]],
  reason: string,
  moment: Moment,
): LogEvent[] {
  const [first] = burst;
  const emit = following(first, moment);
  const inputs = burst.map(({ id }) => id);
  const setAside = emit('input.set_aside', { inputs, reason });

  // Only flags are read here, since reading the words may be what failed.
  const expectsAnswer = burst.some(({ data }) => !data.address.group || data.mentioned);
  if (first.origin.kind !== 'person' || !expectsAnswer) {
    return [setAside, ignore(first, burst, 'set aside', moment)];
  }
  const speaker = speakerOf(state, first, first.origin.person);
  const apology = emit('decision.made', {
    inputs,
    intent: 'none',
    decision: 'REPLY',
    reason: 'set aside',
    actions: [{ type: 'SEND_MESSAGE', content: APOLOGY[speaker.language] }],
    turn: { address: first.data.address, speaker },
  });
  return [setAside, apology];
}
