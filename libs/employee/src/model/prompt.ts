import {
  firstThatFit,
  shareOut,
  toJson,
  type Employee,
  type EmployeeConfig,
  type Prompt,
  type Turn,
} from '@onduty/kernel';
import { attribution, canSee, viewerOfTurn } from '@onduty/people';
import { skillsSection } from '@onduty/skills';
import { executorsAllowed } from '@onduty/tasks';
import { clip } from '@onduty/text';
import type { Trigger } from '../turns/trigger.js';
import { contextOf } from './context.js';
import { decideTool, REVIEW_TOOL } from './decide-tool.js';
import { INSTRUCTIONS, TURN_INSTRUCTIONS } from './instructions.js';

const CHARACTERS = {
  files: 12_000,
  duties: 1000,
  people: 3000,
  executors: 3000,
  destinations: 500,
};

/** These are about the manager, as they are in a personal assistant's workspace. */
const MANAGERS_FILES = ['USER.md', 'MEMORY.md'];

/**
 * Built afresh for each turn. The system part depends only on the configuration, and on whether the
 * manager alone reads the answer, so it caches.
 */
export function promptFor(state: Employee, trigger: Trigger, now: number): Prompt {
  const text = `<data>\n${toJson(contextOf(state, trigger, now))}\n</data>\n${TURN_INSTRUCTIONS[whyOf(trigger)]}`;
  const tool = trigger.review
    ? REVIEW_TOOL
    : decideTool({ hasExecutors: executorsAllowed(state.config).length > 0 });
  const system = [
    systemOf(state.config, filesVisible(state, trigger.turn, now)),
    ...skillsSection(state, trigger.turn, now),
  ].join('\n\n');
  return { system, messages: [{ role: 'user', text }], tool };
}

function whyOf({ kind, turn, commitments, review }: Trigger): keyof typeof TURN_INSTRUCTIONS {
  if (review?.isLast) return 'conclusion';
  if (kind === 'message') return turn.overheard ? 'overheard' : 'addressed';
  if (commitments[0]?.condition) return 'condition';
  return commitments[0]?.kind === 'look' ? 'look' : kind;
}

function filesVisible(state: Employee, turn: Turn, now: number): [string, string][] {
  const { files, manager } = state.config;
  const seesAll = canSee(state, viewerOfTurn(turn), { people: [manager] }, now);
  return Object.entries(files).filter(([name]) => seesAll || !MANAGERS_FILES.includes(name));
}

function systemOf(config: EmployeeConfig, visible: [string, string][]): string {
  const texts = shareOut(
    visible.map(([, text]) => text),
    CHARACTERS.files,
  );
  const files = visible.map(([name], index) => `# ${name}\n${texts[index] ?? ''}`);
  return [
    INSTRUCTIONS,
    `# You and your organisation\n${toJson(organisationOf(config))}`,
    ...files,
  ].join('\n\n');
}

function organisationOf(config: EmployeeConfig) {
  const people = Object.entries(config.people).map(([key, { name, aliases, role, reportsTo }]) => ({
    key,
    name: name && attribution(config, { person: key }),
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
