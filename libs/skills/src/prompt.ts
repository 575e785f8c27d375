import { shareOut, toJson, type Employee, type Turn } from '@onduty/kernel';
import { viewerOfTurn } from '@onduty/people';
import { skillsFor } from './visibility.js';

const DESCRIPTIONS_CHARACTERS = 12_000;

const HEADING = `# Skills
Your team's procedures. When a message, even an overheard one, fits a description, call load_skill first and follow it, within what the speaker may ask for. You cannot run its scripts.`;

/** The section of a prompt's system part that names the skills, if there are any. */
export function skillsSection(state: Employee, turn: Turn, now: number): string[] {
  const skills = skillsFor(state, viewerOfTurn(turn), now);
  if (skills.length === 0) return [];
  const descriptions = shareOut(
    skills.map(({ description }) => description),
    DESCRIPTIONS_CHARACTERS,
  );
  const listed = skills.map(({ name }, index) => ({ name, description: descriptions[index] }));
  return [`${HEADING}\n${toJson(listed)}`];
}
