import { randomUUID } from 'node:crypto';
import {
  EmployeeConfig,
  toInstant,
  type Employee,
  type ModelConfig,
  type Party,
  type Received,
} from '@onduty/kernel';
import { History } from '../history.js';
import { EMPLOYEE, scheduleOf, type Situation, type Suite, type Team } from './suite.js';

const GROUP = 'team:room';
const BETWEEN_LINES_MS = 60_000;

/** A fresh employee to which the situation has just happened, with its message still undecided. */
export function stage(
  suite: Suite,
  situation: Situation,
  model: ModelConfig,
): { state: Employee; message: Received } {
  const { earlier, commitments, where } = situation;
  const party = partyOf(suite.team, situation);
  const history = new History(suite.now - (earlier.length + 1) * BETWEEN_LINES_MS);

  history.hire(configOf(suite.team, model));
  for (const { description, due } of commitments) {
    const schedule = scheduleOf(suite, due);
    if (!schedule) throw new Error(`"${due}" is not a time that lies ahead`);
    const commitmentId = randomUUID();
    const dueAt = toInstant(schedule.dueAt);
    history.record('commitment.made', {
      commitmentId,
      kind: 'reminder',
      description,
      owner: party.recipient,
      address: party.address,
      dueAt,
      recurrence: schedule.recurrence,
      sourceEventId: randomUUID(),
    });
    history.record('timer.set', { subjectId: commitmentId, purpose: 'due', dueAt });
  }

  for (const { from, text } of earlier) {
    history.now += BETWEEN_LINES_MS;
    if (from === EMPLOYEE) history.say(party, text);
    else history.hear(party, from, text, false);
  }
  history.letPass();

  history.now = suite.now;
  const message = history.hear(party, party.recipient.person, situation.message, where === 'group');
  return { state: history.state, message };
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
function configOf({ instructions, people, executors, ...team }: Team, model: ModelConfig) {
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
    files: instructions ? { 'AGENTS.md': instructions } : {},
    channels: { webhook: { url: 'unused', secret: 'unused' } },
    inbox: { settleMs: 0, listen: [{ conversation: GROUP }] },
    outbox: { quietHours: false, minGapMs: 0, maxPerDay: 1, urgent: [] },
    // A turn that a budget kept from the model would pass for one that the rules had settled.
    budgets: { turn: {}, task: {}, day: {} },
  });
}
