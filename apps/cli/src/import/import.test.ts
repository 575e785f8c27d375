import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { loadEmployees } from '@onduty/config';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { importOpenClaw } from '../commands/import.js';

let home, out, printed;
beforeEach(async () => {
  home = await mkdtemp(join(tmpdir(), 'onduty-'));
  out = join(home, 'out');
  vi.stubEnv('HOME', home);
  vi.spyOn(console, 'log').mockImplementation((text) => (printed = text));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  await rm(home, { recursive: true });
});

/** Imports the first of the files, and loads what that wrote. */
async function imported(files) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(home, name)), { recursive: true });
    await writeFile(join(home, name), text);
  }
  await importOpenClaw(join(home, Object.keys(files)[0]), { out });
  const { employees, failures } = await loadEmployees(out);
  expect(failures).toEqual([]);
  return Object.fromEntries(employees.map(({ id, config }) => [id, config]));
}

const LEAD = { model: 'anthropic/claude-sonnet-4-5', subagents: { allowAgents: ['Research'] } };
const RESEARCH = { name: '调研', model: 'openai/gpt-5', workspace: '~/research' };

it.each([
  [
    'openclaw.json',
    `// Mine\n{ agents: ${JSON.stringify({ entries: { lead: LEAD, research: RESEARCH } })}, }`,
  ],
  [
    'openclaw.json',
    JSON.stringify({
      agents: {
        list: [
          { id: 'lead', ...LEAD },
          { id: 'research', ...RESEARCH },
        ],
      },
    }),
  ],
  [
    'agents.yaml',
    `\uFEFF- id: lead\r
  name:\r
  model: claude-sonnet-4-5\r
  subagents: { allowAgents: ['*'] }\r
- { id: research, name: 调研, model: openai/gpt-5, workspace: research }\r\n`,
  ],
])('makes an employee and its executor from %s (form %#)', async (name, source) => {
  const employees = await imported({
    [name]: source,
    'workspace/AGENTS.md': 'Lead the team.\n',
    'workspace/USER.md': 'Likes tea.\n',
    'research/AGENTS.md': 'Cite sources.\r\n',
    'research/SOUL.md': '保持好奇。\n',
  });
  expect(Object.keys(employees)).toEqual(['lead']);
  expect(employees.lead).toMatchObject({
    model: { provider: 'anthropic', model: 'claude-sonnet-4-5', apiKey: '${ANTHROPIC_API_KEY}' },
    files: { 'AGENTS.md': 'Lead the team.\n', 'USER.md': 'Likes tea.\n' },
    executors: {
      research: {
        description: '调研',
        model: { provider: 'openai', model: 'gpt-5' },
        operations: { run: { level: 'L0' } },
        runner: { kind: 'agent', instructions: 'Cite sources.\n\n保持好奇。' },
      },
    },
  });
  expect(printed).not.toContain('Not carried over');
});

it('copies no secret, and lists all that it leaves behind', async () => {
  const employees = await imported({
    'openclaw.json': `{
      channels: { telegram: { botToken: 'hunter2-bot' } },
      bindings: [{ agentId: 'desk' }],
      models: { providers: {
        'my-proxy': { baseUrl: 'http://me:hunter2-url@127.0.0.1/v1', apiKey: 'hunter2-key', headers: {} },
        local: { baseUrl: 'http://127.0.0.1:1', api: 'anthropic-messages', apiKey: { source: 'env', id: 'MINE' } },
      } },
      agents: {
        defaults: {
          userTimezone: 'Asia/Shanghai',
          models: { 'my-proxy/org/big': { alias: 'big' } },
          model: { primary: 'big', fallbacks: ['amazon-bedrock/nova', 'local/small', 'openai/gpt-5'] },
        },
        list: [{ id: 'main', sandbox: {}, subagents: { allowAgents: ['desk', 'ghost'] } }, { id: 'desk' }],
      },
    }`,
    'workspace/TOOLS.md': 'Use hunter2-key, or hunter2-bot.',
    'workspace/HEARTBEAT.md': '',
  });

  expect(Object.keys(employees)).toEqual(['desk', 'main']);
  expect(JSON.stringify(employees) + printed).not.toContain('hunter2');
  expect(employees.main).toMatchObject({
    timezone: 'Asia/Shanghai',
    files: { 'TOOLS.md': 'Use [secret], or [secret].' },
    model: {
      model: 'org/big',
      baseUrl: '${MY_PROXY_BASE_URL}',
      apiKey: '${MY_PROXY_API_KEY}',
      fallback: { provider: 'anthropic', baseUrl: 'http://127.0.0.1:1', apiKey: '${MINE}' },
    },
  });
  const [toDo, leftBehind] = printed.split('Not carried over:');
  expect(toDo).toMatch(/Set MY_PROXY_BASE_URL.*Set MY_PROXY_API_KEY.*Set MINE/s);
  for (const item of [
    'channels',
    'bindings',
    'models.providers.my-proxy.headers',
    'agents.list.main.sandbox',
    'subagent ghost',
    'amazon-bedrock/nova',
    'openai/gpt-5',
    'HEARTBEAT.md',
    'TOOLS.md',
    'the workspace of desk',
  ]) {
    expect(leftBehind).toContain(item);
  }
});

it('cuts instructions that employee.yaml has no room for, and says so', async () => {
  const { lead } = await imported({
    'openclaw.json': JSON.stringify({ agents: { entries: { lead: LEAD, research: RESEARCH } } }),
    'research/AGENTS.md': '引用来源。\n'.repeat(10_000),
  });
  expect(lead.executors.research.runner.instructions).toMatch(/^引用来源。\n/);
  expect(printed).toMatch(/the last \d+ lines of the instructions of research/);
});

it('writes nothing if one of the folders is there already', async () => {
  const files = { 'agents.yaml': '[{ id: a }, { id: b }]', 'out/b/employee.yaml': 'mine' };
  await expect(imported(files)).rejects.toThrow(/not to overwrite .*out.b/);
  expect(await readdir(out)).toEqual(['b']);
  expect(await readFile(join(out, 'b/employee.yaml'), 'utf8')).toBe('mine');
});

it.each([
  ['a.yaml', '[{ id: ../up }]', '"../up" cannot name a folder'],
  ['a.json', '{ agents: { entries: { "..": {} } } }', '".." cannot name a folder'],
  ['a.json', '{ agents: { list: [{ id: "a/b" }] } }', '"a/b" cannot name a folder'],
  ['a.yaml', '[{ id: a }, { id: A }]', '"A" is given twice'],
  ['a.yaml', '', 'a.yaml: is empty'],
  ['a.yaml', '[{ name: a }]', 'a.yaml: 0.id: '],
  ['a.yaml', '- id: a\n- id: b: c', 'a.yaml:2: not valid YAML'],
  ['a.json', '{\n agents: }', "invalid character '}' at 2:10"],
  ['a.json', '{ agents: { $include: "b.json" } }', '"$include" is not followed'],
  ['a.json', '{ name: "some other file" }', 'has neither agents nor'],
  ['a.yaml', '[{ id: a, name: "two\\nlines" }]', 'it would not load'],
])('refuses %s with %s, and writes nothing', async (name, source, error) => {
  await expect(imported({ [name]: source })).rejects.toThrow(error);
  expect(await readdir(home)).toEqual([name]);
});

it.each([
  [
    'openrouter/qwen/qwen3-32b',
    {},
    {
      model: 'qwen/qwen3-32b',
      baseUrl: 'https://openrouter.ai/api/v1',
      apiKey: '${OPENROUTER_API_KEY}',
    },
  ],
  [
    'google/gemini-flash',
    {},
    { baseUrl: expect.stringMatching(/openai$/), apiKey: '${GEMINI_API_KEY}' },
  ],
  [
    'groq/small',
    { groq: { apiKey: '${MINE}' } },
    { baseUrl: 'https://api.groq.com/openai/v1', apiKey: '${MINE}' },
  ],
  ['ollama/qwen3', {}, { baseUrl: 'http://127.0.0.1:11434/v1' }],
  [
    'ollama/qwen3',
    { ollama: { api: 'ollama', baseUrl: 'http://127.0.0.1:1/' } },
    { baseUrl: 'http://127.0.0.1:1/v1' },
  ],
  [
    'own/big',
    { own: { api: 'openai-responses', baseUrl: 'http://127.0.0.1:1/v1' } },
    { baseUrl: 'http://127.0.0.1:1/v1/responses' },
  ],
])('calls %s at its OpenAI-compatible address, given %j', async (primary, providers, expected) => {
  const settings = { agents: { defaults: { model: { primary } } }, models: { providers } };
  const { main } = await imported({ 'openclaw.json': JSON.stringify(settings) });
  expect(main.model).toMatchObject({ provider: 'openai', ...expected });
  expect(main.model.apiKey).toBe(expected.apiKey);
});

const PLANTS = {
  id: 'j1',
  name: 'Water the plants',
  enabled: true,
  schedule: { kind: 'cron', expr: '0 9 * * 1', tz: 'Europe/Oslo' },
  sessionTarget: 'main',
  payload: { kind: 'systemEvent', text: 'Remind me to water the plants' },
};

async function withJobs(jobs, defaults = { model: 'openai/gpt-4o', userTimezone: 'Europe/Oslo' }) {
  vi.spyOn(Date, 'now').mockReturnValue(Date.parse('2027-01-01T00:00:00Z'));
  const { main } = await imported({
    'openclaw.json': JSON.stringify({ agents: { defaults } }),
    'cron/jobs.json': typeof jobs === 'string' ? jobs : JSON.stringify({ version: 1, jobs }),
  });
  return main;
}

it('carries each job over as a routine', async () => {
  const news = { ...PLANTS, payload: { kind: 'agentTurn', message: '总结\n昨天的新闻' } };
  const { routines, executors } = await withJobs([PLANTS, news]);
  expect(routines).toMatchObject({
    'water-the-plants': {
      title: 'Water the plants',
      schedule: { expression: '0 9 * * 1', zone: 'Europe/Oslo' },
      work: { executor: '_jobs', goal: 'Remind me to water the plants' },
    },
    'water-the-plants-2': { work: { goal: '总结\n昨天的新闻' } },
  });
  expect(executors._jobs.runner.kind).toBe('agent');
  expect(printed).toContain('routines: water-the-plants');
});

const anchorMs = Date.parse('2026-12-01T07:40:00Z');
it.each([
  [{ kind: 'every', everyMs: 900_000, anchorMs }, '10-59/15 * * * *'],
  [{ kind: 'every', everyMs: 21_600_000, anchorMs }, '40 1-23/6 * * *'],
  [{ kind: 'every', everyMs: 86_400_000, anchorMs }, '40 7 * * *'],
  [{ kind: 'every', everyMs: 604_800_000, anchorMs }, '40 7 * * 2'],
  [{ kind: 'at', at: '2027-02-01T16:30:00' }, '0 30 16 1 2 *', '2027-02-01T23:59:59.999Z'],
  [{ kind: 'at', at: '2027-02-01T06:30:00+08:00' }, '0 30 22 31 1 *', '2027-01-31T23:59:59.999Z'],
])('keeps the times of %j', async (schedule, expression, until) => {
  const [routine] = Object.values((await withJobs([{ ...PLANTS, schedule }])).routines);
  expect(routine.schedule).toMatchObject({ expression, zone: 'UTC' });
  expect(routine.preferences.until).toBe(until);
});

it.each([
  [{ enabled: false }, 'it is disabled'],
  [{ agentId: 'ghost' }, 'its agent ghost is not an employee'],
  [{ payload: { kind: 'command', argv: ['ls'] } }, 'its payload is of a kind'],
  [{ schedule: { kind: 'every', everyMs: 420_000 } }, 'no cron expression repeats'],
  [{ schedule: { kind: 'at', atMs: anchorMs } }, 'its time has passed'],
  [{ schedule: { kind: 'cron', expr: '0 9 * * 1', tz: 'Mars' } }, 'Mars is not a time zone'],
])('says why it leaves a job with %j, and carries the others', async (changes, why) => {
  const { routines } = await withJobs([{ ...PLANTS, name: 'Odd', ...changes }, PLANTS]);
  expect(Object.keys(routines)).toEqual(['water-the-plants']);
  expect(printed).toContain(`the job "Odd": ${why}`);
});

it.each([
  ['{ "jobs": [', undefined, /the jobs in .*jobs.json/],
  [[PLANTS], { userTimezone: 'UTC' }, /"Water the plants": main has no model/],
])('says when no job can be carried over, case %#', async (jobs, defaults, note) => {
  expect((await withJobs(jobs, defaults)).routines).toEqual({});
  expect(printed).toMatch(note);
});

it("carries an agent's skills over, and says what will not work", async () => {
  const skill = (name, body) => `---\nname: ${name}\ndescription: For ${name}\n---\n${body}\n`;
  const { main } = await imported({
    'openclaw.json': JSON.stringify({
      agents: { defaults: { userTimezone: 'UTC' } },
      skills: { entries: { off: { enabled: false }, deploy: { apiKey: 'hunter2hunter2' } } },
    }),
    'workspace/skills/ops/deploy-1.0/SKILL.md': skill('deploy', 'Run scripts/go.sh, as in how.md'),
    'workspace/skills/ops/deploy-1.0/how.md': 'With hunter2hunter2',
    'workspace/skills/ops/deploy-1.0/scripts/go.sh': 'true',
    'workspace/skills/off/SKILL.md': skill('off', ''),
    'workspace/skills/broken/SKILL.md': 'No front matter',
    'skills/deploy/SKILL.md': skill('deploy', 'It loses to the workspace.'),
    'skills/shared/SKILL.md': skill('shared', 'Be kind.'),
  });
  expect(main.skills).toEqual({
    deploy: {
      description: 'For deploy',
      instructions: 'Run scripts/go.sh, as in how.md',
      files: { 'how.md': 'With [secret]' },
    },
    shared: { description: 'For shared', instructions: 'Be kind.', files: {} },
  });
  for (const note of [
    'skills: deploy, shared',
    'The skill deploy needs programs',
    'scripts: is neither read nor run',
    'off is disabled',
    'broken/SKILL.md: expected "---"',
    'skills.entries.deploy.apiKey',
  ]) {
    expect(printed).toContain(note);
  }
});
