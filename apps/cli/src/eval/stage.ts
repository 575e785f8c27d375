import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import {
  DEFAULT_POOL,
  EmployeeConfig,
  mapValues,
  toInstant,
  type ModelConfig,
  type Party,
  type Received,
} from '@onduty/kernel';
import { History } from '../history.js';
import { EMPLOYEE, scheduleOf, type Situation, type Suite, type Team } from './suite.js';

const GROUP = 'team:room';
const BETWEEN_LINES_MS = 60_000;

export interface Stage {
  history: History;
  party: Party;
  message: Received;
}

/** A fresh employee to which the situation has just happened, with its message still undecided. */
export function stage(suite: Suite, situation: Situation, model: ModelConfig): Stage {
  const { earlier, where, quoted } = situation;
  const party = partyOf(suite.team, situation);
  const history = new History(suite.now - (earlier.length + 1) * BETWEEN_LINES_MS);

  history.hire(configOf(suite.team, model));
  for (const commitment of situation.commitments) remind(history, suite, party, commitment);
  for (const text of situation.memories) remember(history, party, text);
  for (const task of situation.tasks) complete(history, party, task);
  for (const { from, text, reason, items } of earlier) {
    history.now += BETWEEN_LINES_MS;
    if (items)
      history.record('event.received', {
        from: 'news',
        to: party,
        items,
        externalId: randomUUID(),
      });
    if (from === EMPLOYEE) history.say(party, text, { reason, isBrief: items !== undefined });
    else history.hear(party, from, text, false);
  }
  history.letPass();

  history.now = suite.now;
  const attachments = situation.attachments.map((attachment, index) => ({
    kind: 'file' as const,
    name: 'file' in attachment ? basename(attachment.file) : attachment.name,
    ref: String(index),
  }));
  const beside = { quoted: quoted === undefined ? undefined : { text: quoted }, attachments };
  const { person } = party.recipient;
  const message = history.hear(party, person, situation.message, where === 'group', beside);
  return { history, party, message };
}

function remind(
  history: History,
  suite: Suite,
  { recipient, address }: Party,
  { description, due }: Situation['commitments'][number],
): void {
  const schedule = scheduleOf(suite, due);
  if (!schedule) throw new Error(`"${due}" is not a time that lies ahead`);
  const commitmentId = randomUUID();
  const dueAt = toInstant(schedule.dueAt);
  history.record('commitment.made', {
    commitmentId,
    kind: 'reminder',
    description,
    owner: recipient,
    address,
    dueAt,
    recurrence: schedule.recurrence,
    sourceEventId: randomUUID(),
  });
  history.record('timer.set', { subjectId: commitmentId, purpose: 'due', dueAt });
}

function remember(history: History, { recipient, address }: Party, text: string): void {
  const memoryId = randomUUID();
  history.record('memory.saved', {
    memoryId,
    code: memoryId.slice(0, 4),
    kind: 'fact',
    text,
    person: recipient.person,
    private: !address.group,
    group: address.group ? address : undefined,
    sourceEventId: randomUUID(),
  });
}

function complete(
  history: History,
  requester: Party,
  { title, executor, result }: Situation['tasks'][number],
): void {
  const taskId = randomUUID();
  history.record('task.created', {
    taskId,
    title,
    goal: title,
    taskType: 'Q',
    executor,
    operations: [],
    level: 'L0',
    writes: false,
    requester,
    dependsOn: [],
  });
  const move = { taskId, agent: executor, reason: result, nextStep: '' };
  history.record('task.moved', { ...move, status: 'completed' });
}

function partyOf(team: Team, { from = team.manager, where }: Situation): Party {
  const { name, language = 'en' } = team.people[from] ?? {};
  const group = where !== 'direct';
  return {
    recipient: { person: from, name, language, zone: team.timezone },
    address: { channel: 'webhook', conversation: group ? GROUP : from, group },
  };
}

/** Nothing is ever sent or run, so the channel and the runners are only there to be named. */
function configOf(
  { instructions, people, executors, skills, tools, ...team }: Team,
  model: ModelConfig,
) {
  const listed = Object.entries(people).map(
    ([key, person]) => [key, { ...person, aliases: [], channels: { webhook: key } }] as const,
  );
  const runner = { kind: 'command', command: ['unused'] };
  const runnable = Object.entries(executors).map(
    ([key, one]) => [key, { ...one, runner }] as const,
  );
  return EmployeeConfig.parse({
    ...team,
    model,
    people: Object.fromEntries(listed),
    executors: Object.fromEntries(runnable),
    skills: mapValues(skills, (skill) => ({ ...skill, files: {} })),
    tools: Object.fromEntries(
      Object.entries(tools).map(([name, { description }]) => [name, toolOf(name, description)]),
    ),
    files: instructions ? { 'AGENTS.md': instructions } : {},
    channels: { webhook: { url: 'unused', secret: 'unused' } },
    inbox: { settleMs: 0, listen: [{ conversation: GROUP }] },
    outbox: { quietHours: false, minGapMs: 0, maxPerDay: 1, urgent: [] },
    // A turn that a budget kept from the model would pass for one that the rules had settled.
    budgets: { turn: {}, task: {}, day: {} },
  });
}

function toolOf(tool: string, description: string) {
  const parameters = { query: { type: 'string', optional: false } };
  const server = { command: ['unused'] };
  return { description, server, tool, parameters, openWorld: false, pool: DEFAULT_POOL };
}
