import { EmployeeConfig } from '@onduty/kernel';
import { DAY, HOUR, MINUTE } from '../timeline.js';

/** Nothing about it looks like a secret, so only knowing it can mask it. */
export const SECRET = 'plum-orchard-lantern';
export const ENV = { SECRET };
/** Short numbers with a label. Only the one in a reminder may be stored. */
export const PIN = '73519046';
export const GATE_CODE = '58203714';

export const MANAGER = 'boss';
export const IDLE = 'cyd';

/** Each has a channel with another answer to a send in doubt. The first is where they write. */
export const PEOPLE = {
  boss: { channels: { webhook: 'boss', telegram: 'boss' } },
  lee: { name: 'Lee', role: 'engineer', channels: { slack: 'lee', webhook: 'lee' } },
  zhang: { name: '张三', role: 'sales', language: 'zh', channels: { feishu: 'zhang' } },
  kim: { name: 'Kim', role: 'sales', channels: { telegram: 'kim' } },
  /** Asks only what the rules can answer, over a line that never fails. */
  probe: { channels: { webhook: 'probe' } },
};

const command = { kind: 'command', command: ['true'] };
const reading = { run: { level: 'L0', category: 'read' } };
const allow = ['engineer', 'boss'];
const analyst = { description: 'Looks into data', operations: reading, runner: command };

const EXECUTORS = {
  analyst,
  sre: {
    description: 'Runs production',
    operations: {
      alerts: { level: 'L0', category: 'read' },
      restart: { level: 'L1', category: 'change', allow },
      migrate: { level: 'L2', category: 'change', allow },
      release: { level: 'L3', category: 'release', allow },
    },
    runner: command,
  },
  research: {
    description: 'Another employee',
    operations: reading,
    runner: { kind: 'employee', employee: 'bob', executor: 'analyst' },
  },
  payroll: {
    description: 'Is not among the allowed agents',
    operations: { run: { level: 'L1', category: 'finance' } },
    runner: command,
  },
};

/** Every routine with a schedule is due at 08:00 in Shanghai, on these days of the week. */
export const WEEKDAYS = { digest: [2], sales: [3], daily: [0, 1, 2, 3, 4, 5, 6] };

const scheduleOf = (routine) => ({
  kind: 'cron',
  expression: `0 8 * * ${WEEKDAYS[routine].join(',')}`,
  zone: 'Asia/Shanghai',
});
const feed = (name) => ({ kind: 'feed', url: `https://example.com/${name}.xml` });

const ROUTINES = {
  daily: { kind: 'brief', schedule: scheduleOf('daily'), sources: { news: feed('news') } },
  digest: { kind: 'brief', schedule: scheduleOf('digest'), sources: { blog: feed('blog') } },
  sales: {
    kind: 'task',
    schedule: scheduleOf('sales'),
    work: { executor: 'analyst', goal: 'Sales' },
  },
  status: { kind: 'watch', source: feed('status'), everyMs: 7 * DAY },
};

function employee(name, { settleMs, quietHours }, rest) {
  const account = { mode: 'webhook', strangers: 'allow', settings: {} };
  return EmployeeConfig.parse({
    name,
    timezone: 'Asia/Shanghai',
    manager: MANAGER,
    people: Object.fromEntries(
      Object.entries(PEOPLE).map(([key, person]) => [key, { aliases: [], ...person }]),
    ),
    model: { provider: 'openai', model: 'simulated', timeoutMs: 30_000, maxOutputTokens: 1000 },
    channels: { webhook: { url: 'http://127.0.0.1/', secret: '${SECRET}' } },
    accounts: { slack: account, feishu: account, telegram: account },
    inbox: { settleMs, listen: [{ keywords: ['production'] }] },
    outbox: { quietHours, minGapMs: 10 * MINUTE, maxPerDay: 20, urgent: [] },
    approvals: { approvers: [], expiresMs: 12 * HOUR },
    files: {},
    ...rest,
  });
}

/** Ada does everything, Bob takes reminders and Ada's delegations, and nobody speaks to Cyd. */
export function employees(random) {
  const manner = {
    settleMs: random.pick([0, 1500]),
    quietHours: random.pick([false, { from: 23 * 60, to: 8 * 60 }]),
  };
  const routines = Object.entries(ROUTINES).filter(([name]) =>
    random.chance(name === 'daily' ? 0.05 : 0.15),
  );
  return {
    ada: employee('Ada', manner, {
      ...(random.chance(0.25) && { model: undefined }),
      executors: EXECUTORS,
      allowAgents: ['analyst', 'sre', 'research'],
      destinations: { everyone: { channel: 'webhook', conversation: 'all-hands', group: true } },
      grants: { announce: { who: [MANAGER], destinations: ['everyone'] } },
      routines: Object.fromEntries(routines),
      fromChat: { allow: ['github.com'] },
    }),
    bob: employee('Bob', manner, { executors: { analyst }, model: undefined }),
    [IDLE]: employee('Cyd', manner),
  };
}
