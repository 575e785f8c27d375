import { maskSecrets } from '@onduty/secrets';
import { canonicalZone } from '@onduty/time';
import { stringify } from 'yaml';
import type { Folder } from './files.js';
import { leaveJob, readJobs, type Job } from './jobs.js';
import { modelOf } from './models.js';
import type { Notes } from './notes.js';
import type { Agent, OpenClaw } from './openclaw.js';
import { JOB_EXECUTOR, JOB_RUNNER, routinesOf } from './routines.js';
import { secretsIn } from './secrets.js';
import { readSkills } from './skills.js';
import { unusedKeys } from './unused-keys.js';
import { defaultAgent, EMPLOYEE_FILES, EXECUTOR_FILES, readWorkspace } from './workspace.js';

const MANAGER = 'boss';
/** What the executors' instructions may take of the 100 KB of an `employee.yaml`. */
const INSTRUCTION_BYTES = 70_000;
const INDENT_BYTES = 8;

export interface Converted extends Folder {
  executors: string[];
  routines: string[];
  skills: string[];
}

/** An agent that only ever works for others becomes their executor, and the rest become employees. */
export async function convert(openClaw: OpenClaw): Promise<{ folders: Converted[]; notes: Notes }> {
  const { agents, settings } = openClaw;
  const notes: Notes = {
    toDo: new Set([
      `Add people and a channel. For now the manager is "${MANAGER}", at the terminal`,
    ]),
    leftBehind: new Set(unusedKeys(openClaw)),
  };
  const teams = new Map(agents.map((agent) => [agent, subagentsOf(openClaw, agent, notes)]));
  const subagents = new Set([...teams.values()].flat());
  const facesPeople = (agent: Agent) =>
    agent === defaultAgent(openClaw) ||
    settings.bindings?.some(({ agentId }) => agentId?.toLowerCase() === agent.id.toLowerCase());

  const unplaced = new Set(await readJobs(openClaw, notes));
  const folders = [];
  for (const [agent, team] of teams) {
    if (team.length === 0 && subagents.has(agent) && !facesPeople(agent)) continue;
    const jobs = [...unplaced].filter(({ agentId }) =>
      agentId ? agentId.toLowerCase() === agent.id.toLowerCase() : agent === defaultAgent(openClaw),
    );
    for (const job of jobs) unplaced.delete(job);
    folders.push(await employeeOf(openClaw, agent, team, jobs, notes));
  }
  for (const job of unplaced) leaveJob(job, `its agent ${job.agentId} is not an employee`, notes);
  return { folders, notes };
}

function subagentsOf({ agents, settings }: OpenClaw, agent: Agent, notes: Notes): Agent[] {
  const allowed = agent.subagents?.allowAgents ?? settings.agents.defaults.subagents?.allowAgents;
  const named = (allowed ?? []).flatMap((name) => {
    const found = agents.filter(
      ({ id }) => name === '*' || id.toLowerCase() === name.toLowerCase(),
    );
    if (found.length === 0) notes.leftBehind.add(`the subagent ${name}: there is no such agent`);
    return found;
  });
  return [...new Set(named)].filter((other) => other !== agent);
}

async function employeeOf(
  openClaw: OpenClaw,
  agent: Agent,
  team: Agent[],
  jobs: Job[],
  notes: Notes,
): Promise<Converted> {
  const files = await readWorkspace(openClaw, agent, EMPLOYEE_FILES, notes, ['skills']);
  const skills = await readSkills(openClaw, agent, notes);
  const model = modelOf(openClaw, agent, notes);
  const executors = new Map<string, object>();
  for (const member of team) {
    const executor = await executorOf(openClaw, member, INSTRUCTION_BYTES / team.length, notes);
    if (executor.model ?? model)
      executors.set(member.id, { ...executor, model: executor.model ?? model });
    else notes.leftBehind.add(`${member.id} as an executor of ${agent.id}: neither has a model`);
  }

  if (!model) for (const job of jobs) leaveJob(job, `${agent.id} has no model to run it`, notes);
  const routines = routinesOf(openClaw, model ? jobs : [], notes);
  if (routines.size > 0) executors.set(JOB_EXECUTOR, JOB_RUNNER);

  const config = {
    name: nameOf(agent),
    role: descriptionOf(openClaw, agent),
    timezone: timezoneOf(openClaw, notes),
    manager: MANAGER,
    model,
    executors: executors.size > 0 ? executors : undefined,
    routines: routines.size > 0 ? routines : undefined,
  };
  const yaml = stringify(config, { aliasDuplicateObjects: false, lineWidth: 0 });
  return {
    id: agent.id,
    files: { ...files, ...skills.files, 'employee.yaml': yaml },
    executors: [...executors.keys()],
    routines: [...routines.keys()],
    skills: skills.names,
  };
}

async function executorOf(openClaw: OpenClaw, agent: Agent, room: number, notes: Notes) {
  const files = await readWorkspace(openClaw, agent, EXECUTOR_FILES, notes);
  const texts = Object.values(files).map((text) => text.trim());
  const lines = texts.join('\n\n').split('\n');
  let left = room;
  const kept = lines.filter((line) => (left -= Buffer.byteLength(line) + INDENT_BYTES) >= 0);
  if (kept.length < lines.length) {
    const cut = lines.length - kept.length;
    notes.leftBehind.add(`the last ${cut} lines of the instructions of ${agent.id}: no room`);
  }

  notes.toDo.add('Executors have no tools, and are L0. When you add one, declare what it can do');
  return {
    kind: 'agent',
    description: descriptionOf(openClaw, agent) ?? nameOf(agent),
    level: 'L0',
    model: modelOf(openClaw, agent, notes),
    instructions: kept.join('\n') || undefined,
  };
}

function nameOf({ id, name, identity }: Agent): string {
  return identity?.name || name || id;
}

function descriptionOf({ settings }: OpenClaw, { description }: Agent): string | undefined {
  return description ? maskSecrets(description, secretsIn(settings)) : undefined;
}

function timezoneOf({ settings }: OpenClaw, notes: Notes): string {
  const { userTimezone } = settings.agents.defaults;
  const given = userTimezone && canonicalZone(userTimezone);
  if (given) return given;
  const local = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  notes.toDo.add(`Check the timezone. No valid one was given, so it is this machine's, ${local}`);
  return local;
}
