import { isAddressed } from '@onduty/conversations';
import { saying } from '@onduty/delivery';
import type { Employee, Received, Tick, Turn } from '@onduty/kernel';
import { describesProcedure, languageOfText, withoutLeadingName } from '@onduty/language';
import { cannotLearn } from '@onduty/skills';
import { understandWithColleagues } from './colleagues.js';
import type { Understood } from './trigger.js';

/**
 * The rules read a burst only up to a procedure, such as "when anybody says release…". They would
 * take its steps, which may follow as messages of their own, for requests to carry out now.
 */
export function understandUpToProcedure(
  state: Employee,
  messages: Received[],
  heard: Turn,
  tick: Tick,
): Understood {
  const procedure = messages.find(
    (message) =>
      describesProcedure(withoutLeadingName(message.data.text, state.config.name)) &&
      isAddressed(state, message),
  );
  if (!procedure) return understandWithColleagues(state, messages, heard, tick);

  const language = languageOfText(procedure.data.text) ?? heard.speaker.language;
  const turn = { ...heard, speaker: { ...heard.speaker, language } };
  const before = messages.slice(0, messages.indexOf(procedure));
  const read = understandWithColleagues(state, before, turn, tick).settled;
  const settled = { ...read, inputs: messages.map(({ id }) => id) };
  if (state.config.model) return { settled, leftOver: true };

  const actions = [...settled.actions, saying(cannotLearn(language))];
  const reason = 'Only a model can learn a procedure';
  return { settled: { ...settled, decision: 'REPLY', reason, actions }, leftOver: false };
}
