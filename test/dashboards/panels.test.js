import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { until } from '../support/processes.js';
import { columnsNeededBy, DASHBOARDS, expand, PANELS } from './grafana.js';
import { startInstallation } from './installation.js';
import { CONFIG_DIR } from './prometheus.js';
import { TRACE_ID, work } from './workload.js';

/** They depend on the machine's speed, and on the moment of a scrape. */
const MAY_BE_ZERO = [
  'Reminders on time',
  'Oldest work',
  'Oldest work at each stage',
  'Slots in use',
];

const endings = [];
let onduty, chats, prometheus, reader, from;

beforeAll(async () => {
  ({ onduty, chats, prometheus, reader, from } = await startInstallation((end) =>
    endings.push(end),
  ));
  await work(onduty);
  await until('both watchdogs to report the unserved pool', async () => {
    const reports = await prometheus.rows('onduty_incident_age_seconds{cause="unclaimed"}');
    return reports.length === 2;
  });
});

afterAll(async () => {
  for (const end of endings.reverse()) await end();
});

async function rowsOf({ rawSql, expr, range }, variables) {
  const view = { from, to: Date.now(), variables: { employee: 'lead', trace: '', ...variables } };
  if (rawSql) return (await reader.query(expand(rawSql, view))).rows;
  return prometheus.rows(expand(expr, view), range ? view : undefined);
}

function shownBy(title, variables) {
  return rowsOf(PANELS.find((panel) => panel.title === title).targets[0], variables);
}

/** Postgres and Prometheus both follow the work at a distance. */
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 500 });

const figureIn = (row) => Number(row.Value ?? row.count ?? row.sum);

// First, since the channel that hangs up becomes another incident after a minute.
describe('with two replicas of everything', () => {
  it.each([
    ['Overdue', 1],
    ['Approvals waiting', 1],
    ['Unknown or dead', 2],
    ['Incidents', 2],
    ['Workers', 2],
    ['Shards served', 2],
    ['Platform connections', 1],
    ['Backlog', 1],
  ])('%s comes to %d', (title, figure) =>
    eventually(async () => expect(figureIn((await shownBy(title)).at(-1))).toBe(figure)),
  );

  it.each([
    [
      'Open incidents',
      [
        { cause: 'unclaimed', subject: 'unserved', page: '/incidents' },
        { cause: 'dead_letter', subject: 'webhook' },
      ],
    ],
    ['Unknown and dead messages', [{ status: 'unknown' }, { status: 'dead' }]],
    ['Last run of each routine', [{ routine: 'audit', status: 'failed' }]],
    ['Waiting for a worker', [{ employee: 'ada', pool: 'unserved', executor: 'remote' }]],
  ])('%s lists what went wrong', (title, expected) =>
    eventually(async () => {
      const rows = await shownBy(title);
      expect(rows).toHaveLength(expected.length);
      for (const row of expected) expect(rows).toContainEqual(expect.objectContaining(row));
    }),
  );

  it("adds up an employee's spend, and nobody else's", () =>
    eventually(async () => {
      const total = async (title, employee) =>
        (await shownBy(title, { employee })).reduce((sum, row) => sum + figureIn(row), 0);
      // No fixed figure, since a turn whose replica loses its lease is charged all that it reserved.
      const turns = (await onduty.list('events', 'lead')).filter(
        ({ type }) => type === 'turn.ended',
      );
      const charged = (measure) => turns.reduce((sum, { data }) => sum + data.spent[measure], 0);
      expect(turns.length).toBeGreaterThanOrEqual(2);
      expect(await total('Tokens', 'lead')).toBe(charged('tokens'));
      expect(await total('Money', 'lead')).toBeCloseTo(charged('money'), 6);
      expect(await total('Tokens', 'ada')).toBe(0);
    }));

  it('raises the alerts for what went wrong, and evaluates every rule', () =>
    eventually(async () => {
      const { alerts } = await prometheus.get('alerts');
      const firing = alerts.filter(({ state }) => state === 'firing').map(({ labels }) => labels);
      expect(new Set(firing)).toEqual(
        new Set([
          { alertname: 'OndutyRoutineFailed', severity: 'warning', outcome: 'failed' },
          { alertname: 'OndutyMessageGivenUp', severity: 'warning', status: 'dead' },
        ]),
      );
      const { groups } = await prometheus.get('rules');
      expect(groups.flatMap(({ rules }) => rules).filter(({ health }) => health !== 'ok')).toEqual(
        [],
      );
    }));
});

describe.each(DASHBOARDS)('$title', ({ panels, templating }) => {
  it.each(panels.filter(({ targets }) => targets))('shows $title', (panel) =>
    eventually(async () => {
      for (const target of panel.targets) {
        const rows = await rowsOf(target);
        expect(rows).not.toHaveLength(0);
        if (panel.type !== 'table' && !MAY_BE_ZERO.includes(panel.title)) {
          expect(Math.max(...rows.map(figureIn))).toBeGreaterThan(0);
        }
        const inLegend = target.legendFormat?.match(/(?<=\{\{)\w+/g) ?? [];
        const bySql = target.rawSql && target.format === 'time_series' ? ['time', 'metric'] : [];
        for (const column of [...columnsNeededBy(panel), ...inLegend, ...bySql]) {
          expect(rows[0][column] ?? undefined, column).toBeDefined();
        }
      }
    }),
  );

  it.each(templating.list.filter(({ type }) => type === 'query'))(
    'offers each $name',
    async ({ query }) => {
      expect(await rowsOf({ rawSql: query })).toEqual([{ id: 'ada' }, { id: 'lead' }]);
    },
  );
});

it('has rules and docs that name only metrics which exist, and docs that name them all', async () => {
  const namesIn = (path) => readFileSync(path, 'utf8').match(/\bonduty_[a-z_]+/g);
  const family = (name) => name.replace(/_(bucket|count|sum)$/, '');
  const metadata = await prometheus.get('metadata');
  const served = new Set(Object.keys(metadata).filter((name) => name.startsWith('onduty_')));
  const documented = namesIn('docs/monitoring.md').filter((name) => name !== reader.user);
  expect(new Set(documented)).toEqual(served);
  for (const name of namesIn(`${CONFIG_DIR}rules.yml`)) expect(served).toContain(family(name));
});

it("reads through a role that cannot write or read words, and takes a variable's value as text", async () => {
  await expect(reader.query('DELETE FROM onduty.events')).rejects.toThrow(/denied|read-only/);
  await expect(reader.query('SELECT data FROM onduty.events')).rejects.toThrow('denied');
  const variables = { employee: "o'brien", trace: "x' OR '1' = '1" };
  expect(await shownBy('Latest decisions', variables)).toEqual([]);
  expect(await shownBy('Trace', variables)).toEqual([]);
});

it("carries a caller's trace through the log and a worker, and out of the webhook", async () => {
  const traceparent = new RegExp(`00-${TRACE_ID}-[0-9a-f]{16}-01`);
  const result = await until('the result', () =>
    chats.deliveries.find(({ kind, traceId }) => kind === 'result' && traceId === TRACE_ID),
  );
  expect(result.text).toMatch(traceparent);
  expect(result.traceparent).toMatch(traceparent);

  await eventually(async () => {
    const shown = await shownBy('Trace', { trace: ` ${TRACE_ID.toUpperCase()} ` });
    expect(shown.map(({ type }) => type)).toEqual(
      expect.arrayContaining(['message.received', 'work.returned', 'send.confirmed']),
    );
  });
});
