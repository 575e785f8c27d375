import { basename } from 'node:path';

const LONGEST_PART = 48;

/** How an agent's session is named in chat, such as "Codex (shop)". */
export function programName(agent: string, directory: string): string {
  const short = (part: string) => part.slice(0, LONGEST_PART).toWellFormed();
  const project = basename(directory);
  return project === '' ? short(agent) : `${short(agent)} (${short(project)})`;
}
