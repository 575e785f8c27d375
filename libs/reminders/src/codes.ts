import { isAddressed } from '@onduty/conversations';
import { conversationKey, type Employee, type Received, type Tick } from '@onduty/kernel';
import type { Utterance } from '@onduty/language';
import { knownZoneOf } from '@onduty/people';
import { codesIn, storable } from '@onduty/secrets';
import { findWhen } from '@onduty/time';
import { converse } from './dialogue/converse.js';
import { emptyDialogue } from './dialogue/state.js';

const ASKS_FOR_A_REMINDER = /\b(?:remind|ping|nudge) me\b|提醒我|叫我/i;
const DOES_NOT_ASK = /\b(?:not|never|stop|why|did)\b|n['’]t\b|[别不没]|为什么|怎么/i;

/**
 * The one exception to masking: a short code stays whole if it is in the words of a reminder.
 * `masked` is the message with every secret masked, and `typed` is what its sender wrote.
 */
export function keepReminderCodes(
  employee: Employee,
  masked: Received,
  typed: string,
  secrets: readonly string[],
  tick: Tick,
): Received {
  const { origin, data } = masked;
  const candidates = data.text === typed ? [] : codesIn(typed);
  if (candidates.length === 0 || origin.kind !== 'person' || !isAddressed(employee, masked)) {
    return masked;
  }
  const keeping = (codes: string[]): Received => ({
    ...masked,
    data: { ...data, text: storable(typed, secrets, codes) },
  });

  const whole = keeping(candidates);
  const words = [
    ...wordsByRules(employee, origin.person, whole, tick),
    ...(employee.config.model ? wordsForModel(whole.data.text) : []),
  ];
  // A code counts only with its label, by which it is masked again in prompts.
  return keeping(words.flatMap(codesIn));
}

/** Of the reminders that the rules would set, or ask the time of, after what came just before. */
function wordsByRules(employee: Employee, person: string, message: Received, tick: Tick) {
  const { config, conversations, inbox } = employee;
  const { address, sender } = message.data;
  const key = conversationKey(address);
  const participant = conversations.get(key)?.participants.get(person);
  const earlier = [...(inbox.lanes.get(key)?.waiting.values() ?? [])].filter(
    ({ data }) => data.sender.id === sender.id && data.address.thread === address.thread,
  );
  const burst = [...earlier, message].map((one): Utterance => ({
    eventId: one.id,
    text: one.data.text,
    sentAt: Date.parse(one.data.sentAt),
    addressed: isAddressed(employee, one),
    about: [],
  }));

  const { actions, dialogue } = converse(burst, {
    now: tick.now,
    newId: () => message.id,
    zone: knownZoneOf(employee, person, tick.now) ?? sender.timezone ?? config.timezone,
    calendar: config.calendar,
    employeeName: config.name,
    group: address.group,
    language: 'en',
    dialogue: participant?.dialogue ?? emptyDialogue,
    dialogueAt: participant?.dialogueAt ?? 0,
    reminders: () => [],
    colleagues: () =>
      Object.entries(config.people).map(([key, { name = key, aliases, channels }]) => ({
        key,
        names: [key, name, ...aliases, ...Object.values(channels)],
      })),
  });
  return [
    ...actions.flatMap((action) => (action.type === 'CREATE_COMMITMENT' ? action.description : [])),
    ...(dialogue.questions ?? []).flatMap((one) => (one.kind === 'when' ? one.description : [])),
  ];
}

/** The log comes before a model, so this goes by a sentence that plainly asks, and has a time. */
function wordsForModel(text: string): string[] {
  return text.split(/[.?!;]\s|[。？！；\n]/).flatMap((sentence) => {
    const verbAt = sentence.search(ASKS_FOR_A_REMINDER);
    const asks = verbAt >= 0 && !DOES_NOT_ASK.test(sentence.slice(0, verbAt));
    return asks && findWhen(sentence) ? sentence.slice(verbAt) : [];
  });
}
