import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderWith, MINIMAL } from './folders.fixture.js';
import { loadEmployee } from './load.js';
import { referencedSecrets } from './references.js';

const EXECUTORS = `executors:
  sre: { kind: command, command: [restart], level: L1 }
`;
const BLOG = 'sources: { blog: { kind: feed, url: "http://127.0.0.1:9001/feed.xml" } }';

function load(routines: string, files = {}) {
  const yaml = `${MINIMAL}${EXECUTORS}routines:\n  ${routines}\n`;
  const root = folderWith({ 'ada/employee.yaml': yaml, 'ada/AGENTS.md': '', ...files });
  return loadEmployee(join(root, 'ada'));
}

describe('routines', () => {
  it('need only a time and a source', async () => {
    const { config } = await load(`morning: { cron: "0 8 * * *", until: 2027-03-31, ${BLOG} }`);
    expect(config.routines.morning).toMatchObject({
      kind: 'brief',
      schedule: { expression: '0 8 * * *', zone: 'Asia/Shanghai' },
      preferences: { until: '2027-03-31T15:59:59.999Z' },
    });
  });

  it.each(['2027/06/30', '2027-6-30', '2027.06.30', '2027年6月30日', '２０２７－０６－３０'])(
    'end on %s, as a day off is written',
    async (day) => {
      const { config } = await load(`morning: { cron: "0 8 * * *", until: ${day}, ${BLOG} }`);
      expect(config.routines.morning.preferences.until).toBe('2027-06-30T15:59:59.999Z');
    },
  );

  it.each(['06/07/2027', '2027-06-31', '2027-06-01 to 30'])('do not end on %s', async (day) => {
    const loading = load(`morning: { cron: "0 8 * * *", until: ${day}, ${BLOG} }`);
    await expect(loading).rejects.toThrow('a date with its year first');
  });

  it('put a copy of granted work in the policy', async () => {
    const { config } = await load(
      'nightly: { cron: "0 3 * * *", grant: tidy, task: { executor: sre, goal: Restart it } }',
    );
    expect(config.routineGrants).toMatchObject({
      tidy: {
        routine: 'nightly',
        work: { goal: 'Restart it' },
        schedule: { expression: '0 3 * * *' },
      },
    });
  });

  it('read preferences from a file, and mark the routine when it is missing', async () => {
    const routine = `morning: { cron: "0 8 * * *", preferences: reading.md, ${BLOG} }`;
    const read = await load(routine, { 'ada/reading.md': 'Security first.\r\n' });
    expect(read.config.routines.morning?.preferences.focus).toBe('Security first.');
    const { config, warnings } = await load(routine);
    expect(config.routines.morning?.unreadable).toBe('reading.md');
    expect(warnings).toEqual([expect.stringContaining('will not run without it')]);
  });

  it('collect answers from people, an hour before their time', async () => {
    const { config } = await load('up: { cron: "0 10 * * *", collect: { question: News? } }');
    expect(config.routines.up).toMatchObject({ kind: 'collection', leadMs: 3_600_000 });
  });

  it('may have a source whose name ends as that of a secret does', async () => {
    const sources = BLOG.replace('blog', 'hockey');
    const { config } = await load(`morning: { cron: "0 8 * * *", ${sources} }`);
    expect(config.routines.morning.sources).toHaveProperty('hockey');
  });

  it.each(['DB_PASS', 'DB_PASSWD', 'API_CREDENTIALS'])('may not spell out %s', async (name) => {
    const loading = load(
      `db: { watch: { kind: command, command: df, env: { ${name}: hunter2 } } }`,
    );
    await expect(loading).rejects.toThrow('Put the secret itself in that environment variable');
  });

  it('find a program in the folder, and have their references masked', async () => {
    const { config } = await load(
      'disk: { watch: { kind: command, command: [node, disk.js] } }\n  days: { diary: "${ICAL}" }',
      { 'ada/disk.js': '' },
    );
    expect(JSON.stringify(config.routines.disk)).toMatch(/ada\/disk\.js/);
    expect(referencedSecrets(config, { ICAL: 'https://cal/private' })).toEqual([
      'https://cal/private',
    ]);
  });

  it('put a source in the policy, as it will run, if it has a pool or a sandbox', async () => {
    const { config } = await load(
      `a: { watch: { kind: command, command: [node, disk.js], sandbox: { hosts: [] } } }
  b:
    cron: "0 8 * * *"
    sources:
      plain: { kind: command, command: df }
      usual: { kind: command, command: du, pool: default }
      far: { kind: mcp, server: { command: crm }, tool: leads, pool: laptop }
      free: { kind: command, command: who, sandbox: false }
      again: { kind: command, command: [node, disk.js] }`,
      { 'ada/disk.js': '' },
    );
    const { a, b } = config.routines;
    expect(a.source.command[1]).toMatch(/ada\/disk\.js$/);
    expect(config.sourceGrants).toEqual({
      'a/watched': a.source,
      'b/far': b.sources.far,
      'b/free': b.sources.free,
      'b/again': b.sources.again,
    });
  });

  it('are shown by an example that loads as it is', async () => {
    const dir = join(import.meta.dirname, '../../../examples/morning-reading/reader');
    const { config, warnings } = await loadEmployee(dir);
    expect(warnings).toEqual([]);
    expect(config.routines.morning).toMatchObject({ to: 'team', timeLimitMs: 3_600_000 });
  });

  it.each([
    [`a: { cron: "8am", ${BLOG} }`, 'routines.a.cron: '],
    [`a: { cron: "0 8 * * *", to: bos, ${BLOG} }`, 'routines.a.to: "bos" is not in'],
    ['a: { cron: "0 8 * * *" }', 'routines.a.sources: is missing'],
    ['a: { cron: "0 8 * * *", task: { executor: sre, goal: Go } }', 'routines.a.grant: is missing'],
    [
      'a: { cron: "0 8 * * *", sources: { s: { kind: task, executor: sre, goal: Go } } }',
      'only reads',
    ],
    ['a: { cron: "0 10 * * *", collect: { question: Hi, from: [zed] } }', 'collect.from'],
    ['a: { every: 1m, watch: { kind: own } }', 'routines.a.every: expected 5m or more'],
    ['a: { watch: { kind: slack, channel: ops } }', 'needs channels.slack'],
    ['a: { diary: "https://x/${ONDUTY_ADMIN_TOKEN}" }', "not one of Onduty's own"],
  ])('refuse %s', (routine, problem) => expect(load(routine)).rejects.toThrow(problem));
});
