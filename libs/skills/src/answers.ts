import type { CommandContext } from '@onduty/conversations';
import type { Language } from '@onduty/i18n';
import { viewerOfTurn } from '@onduty/people';
import { asPlainText, clip } from '@onduty/text';
import { messages } from './messages/index.js';
import { skillsFor } from './visibility.js';

const DESCRIPTION_CHARACTERS = 120;

export function listSkills({ state, turn, now }: CommandContext): string {
  const say = messages[turn.speaker.language];
  const lines = skillsFor(state, viewerOfTurn(turn), now).map(
    ({ name, description }) =>
      `- ${name}: ${clip(asPlainText(description), DESCRIPTION_CHARACTERS)}`,
  );
  const listed = lines.length > 0 ? [say.skills(), ...lines] : [say.noSkills()];
  return [...listed, state.config.model ? say.howToPropose() : say.needsModel()].join('\n');
}

/** The answer to a procedure, from an employee with no model. */
export function cannotLearn(language: Language): string {
  return messages[language].cannotLearn();
}
