import { SECONDS, TO_TRACE, TO_WHY, toConsole } from './columns.js';
import { dashboard } from './frame.js';
import { dots, lines, table } from './panels.js';
import { ATTEMPTS, perMinute, promql, sql } from './queries.js';

const FAILED = `status IN ('failed', 'unknown')`;

const duration = (quantile, name) =>
  promql(
    `histogram_quantile(${quantile},
      sum by (pool, le) (rate(onduty_attempt_seconds_bucket[$__rate_interval])))`,
    `{{pool}} ${name}`,
  );

// From Postgres, since a pool with no worker has nobody to report its backlog.
const backlog = [
  lines({
    title: 'Backlog',
    about: 'Attempts that were waiting for a worker, by pool.',
    query: sql(`
      WITH ${ATTEMPTS},
      waits AS (
        SELECT pool,
          extract(epoch FROM greatest(offered_at, $__timeFrom())) AS since,
          extract(epoch FROM least(started_at, ended_at, now(), $__timeTo())) AS until,
          $__interval_ms / 1000.0 AS step
        FROM attempts WHERE pool IS NOT NULL
      )
      SELECT $__unixEpochGroupAlias(tick * step, $__interval, 0), pool AS metric, count(*)
      FROM waits, generate_series(ceil(since / step)::bigint, floor(until / step)::bigint) AS tick
      GROUP BY 1, 2 ORDER BY 1`),
  }),
  table({
    title: 'Waiting for a worker',
    about: 'The 100 that have waited longest.',
    query: sql(`
      WITH ${ATTEMPTS}
      SELECT employee, pool, executor,
        extract(epoch FROM now() - offered_at)::float AS waiting, id
      FROM attempts
      WHERE pool IS NOT NULL AND started_at IS NULL AND ended_at IS NULL
      ORDER BY offered_at LIMIT 100`),
    columns: { employee: toConsole('tasks'), waiting: SECONDS, id: TO_WHY },
  }),
  lines({
    title: 'Workers',
    about: 'Workers that Prometheus scrapes, by pool.',
    query: promql('count by (pool) (onduty_worker_slots)', '{{pool}}'),
  }),
  lines({
    title: 'Slots in use',
    about: 'At 100%, more work has to wait.',
    query: promql(
      'sum by (pool) (onduty_attempts_running) / sum by (pool) (onduty_worker_slots)',
      '{{pool}}',
    ),
    unit: 'percentunit',
  }),
];

const work = [
  dots({
    title: 'Duration',
    about: 'From the claim of an attempt to its result.',
    query: [duration(0.5, 'median'), duration(0.95, '95th percentile')],
    unit: 's',
  }),
  table({
    title: 'By executor',
    about: 'Attempts that ended in the time range, those of lost workers included.',
    query: sql(`
      WITH ${ATTEMPTS}
      SELECT employee, executor, count(*) AS attempts, count(*) FILTER (WHERE ${FAILED}) AS failed,
        percentile_cont(0.5) WITHIN GROUP (ORDER BY seconds) AS median, max(seconds) AS longest
      FROM attempts, date_part('epoch', ended_at - started_at) AS seconds
      WHERE pool IS NOT NULL AND status IS NOT NULL AND $__timeFilter(ended_at)
      GROUP BY 1, 2 ORDER BY failed DESC, attempts DESC LIMIT 100`),
    columns: { employee: toConsole('tasks'), median: SECONDS, longest: SECONDS },
  }),
  lines({
    title: 'Attempts a minute',
    about: 'By pool, and by what they came to.',
    query: perMinute('onduty_attempts_total', 'pool', 'status'),
  }),
  table({
    title: 'Latest failures',
    about: 'The latest 100. One that is unknown was cut off while it may have been writing.',
    query: sql(`
      WITH ${ATTEMPTS}
      SELECT ended_at AS at, employee, executor, status, worker, id, trace
      FROM attempts
      WHERE pool IS NOT NULL AND ${FAILED} AND $__timeFilter(ended_at)
      ORDER BY ended_at DESC LIMIT 100`),
    columns: { employee: toConsole('tasks'), id: TO_WHY, trace: TO_TRACE },
  }),
];

export const workers = dashboard({
  uid: 'onduty-workers',
  title: 'Workers',
  about: 'Whether the pools keep up, and how their attempts end.',
  refresh: '1m',
  rows: { Backlog: backlog, 'Duration and failures': work },
});
