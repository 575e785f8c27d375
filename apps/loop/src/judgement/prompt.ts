import type { EmployeeConfig } from '@onduty/events';
import type { Prompt } from '@onduty/models';
import { executorsAllowed } from '@onduty/policy';
import { clip } from '@onduty/speech';
import type { Employee } from '@onduty/state';
import type { Occasion } from '../occasion.js';
import { contextOf } from './context.js';
import { firstThatFit, shareOut, toJson } from './fit.js';
import { INSTRUCTIONS, OCCASIONS } from './instructions.js';
import { DECIDE_TOOL } from './proposal.js';

const CHARACTERS = {
  files: 12_000,
  duties: 1000,
  people: 3000,
  executors: 3000,
  destinations: 500,
};

/** Built afresh for each turn. The system part changes only with the configuration, so it caches. */
export function promptFor(state: Employee, occasion: Occasion, now: number): Prompt {
  const text = `<data>\n${toJson(contextOf(state, occasion, now))}\n</data>\n${OCCASIONS[whyOf(occasion)]}`;
  return { system: systemOf(state.config), messages: [{ role: 'user', text }], tool: DECIDE_TOOL };
}

function whyOf({ kind, turn, commitments }: Occasion): keyof typeof OCCASIONS {
  if (kind === 'message') return turn.overheard ? 'overheard' : 'addressed';
  return commitments[0]?.kind === 'look' ? 'look' : kind;
}

function systemOf(config: EmployeeConfig): string {
  const names = Object.keys(config.files);
  const texts = shareOut(Object.values(config.files), CHARACTERS.files);
  const files = names.map((name, index) => `# ${name}\n${texts[index] ?? ''}`);
  return [
    INSTRUCTIONS,
    `# You and your organisation\n${toJson(organisationOf(config))}`,
    ...files,
  ].join('\n\n');
}

function organisationOf(config: EmployeeConfig) {
  const people = Object.entries(config.people).map(([key, { name, aliases, role, reportsTo }]) => ({
    key,
    name,
    aliases: aliases.length > 0 ? aliases : undefined,
    role,
    reports_to: reportsTo,
  }));
  const executors = executorsAllowed(config).map(([name, { description, operations, runner }]) => ({
    name,
    kind: runner.kind,
    description: clip(description, 300),
    operations: Object.entries(operations).map(([operation, { level, description: does }]) => ({
      operation,
      level,
      does,
    })),
  }));
  return {
    name: clip(config.name, 100),
    role: config.role && clip(config.role, 300),
    duties: firstThatFit(config.duties, CHARACTERS.duties),
    manager: config.manager,
    people: firstThatFit(people, CHARACTERS.people),
    executors: firstThatFit(executors, CHARACTERS.executors),
    destinations: firstThatFit(Object.keys(config.destinations), CHARACTERS.destinations),
  };
}
