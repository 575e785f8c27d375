import { World } from './world.js';

const person = (id, details) => ({ aliases: [], channels: { webhook: id }, ...details });
const command = { kind: 'command', command: ['true'] };

/** An employee with a model, three people, and executors with work at every level. */
export const TEAM = {
  model: { provider: 'openai', model: 'scripted', timeoutMs: 30_000, maxOutputTokens: 1000 },
  people: {
    boss: person('boss'),
    lee: person('lee', { name: 'Lee', role: 'engineer' }),
    zhang: person('zhang', { name: '张三', role: 'sales', language: 'zh' }),
  },
  executors: {
    analyst: {
      description: 'Looks into data',
      operations: { run: { level: 'L0', category: 'read' } },
      runner: command,
    },
    sre: {
      description: 'Runs production',
      operations: {
        alerts: { level: 'L0', category: 'read' },
        restart: { level: 'L1', category: 'change', allow: ['engineer', 'boss'] },
        migrate: { level: 'L2', category: 'change', allow: ['engineer', 'boss'] },
        release: { level: 'L3', category: 'release', allow: ['engineer', 'boss'] },
      },
      runner: command,
    },
    payroll: {
      description: 'Is not among the allowed agents',
      operations: { run: { level: 'L1', category: 'finance' } },
      runner: command,
    },
  },
  allowAgents: ['analyst', 'sre'],
  destinations: { everyone: { channel: 'webhook', conversation: 'all-hands', group: true } },
  grants: { announce: { who: ['boss'], destinations: ['everyone'] } },
};

export const teamWorld = (overrides) => new World({ ...TEAM, ...overrides });

export const inGroup = { conversation: 'team', group: true, mentioned: true };

export const message = (content, rest) => ({ type: 'SEND_MESSAGE', content, ...rest });
export const timer = (when, rest) => ({
  type: 'SCHEDULE_TIMER',
  description: 'stretch',
  when,
  ...rest,
});
export const task = (assigned_to, operation, rest) => ({
  type: 'CREATE_TASK',
  title: 'Do the work',
  assigned_to,
  operations: operation && [operation],
  ...rest,
});

export const replying = (content, ...others) => ({
  decision: 'REPLY',
  actions: [message(content), ...others],
});
export const doing = (...actions) => ({ decision: 'CREATE_TASK', actions });

/** The data of a prompt, as the model reads it. */
export function dataIn(prompt) {
  return JSON.parse(/<data>\n(.*)\n<\/data>/s.exec(prompt.messages[0].text)[1]);
}

export const lastCode = (world) => world.facts('approval.requested').at(-1).code;
export const lastVerdict = (world) => world.facts('verdict.reached').at(-1);
