import { HIDDEN, named, SECONDS, TO_PAGE, TO_TRACE, TO_WHY, toConsole } from './columns.js';
import { dashboard } from './frame.js';
import { bars, dots, lines, stat, table } from './panels.js';
import { perMinute, promql, sql } from './queries.js';

const LATENESS = 'onduty_reminder_lateness_seconds';

// After 30 days nobody can act on either any more.
const OVERDUE = `onduty.dashboard_commitments
  WHERE status = 'overdue' AND updated_at > now() - interval '30 days'`;
const UNSETTLED = `onduty.dashboard_outgoing
  WHERE status IN ('unknown', 'in_doubt', 'dead') AND updated_at > now() - interval '30 days'`;
const WAITING = `onduty.dashboard_approvals WHERE status = 'pending'`;

// Every watchdog sees the whole log, so their gauges are never added up.
const OLDEST_WORK = 'max by (service) (onduty_oldest_work_seconds)';

const lateness = (quantile, legend) =>
  promql(
    `histogram_quantile(${quantile}, sum by (le) (rate(${LATENESS}_bucket[$__rate_interval])))`,
    legend,
  );

const glance = [
  stat({
    title: 'Reminders on time',
    about: 'Of the reminders delivered in the time range, those confirmed within 5 seconds.',
    // Prometheus 3 stores the bound as "5.0".
    query: promql(`
      sum(increase(${LATENESS}_bucket{le=~"5|5.0"}[$__range]))
      / (sum(increase(${LATENESS}_count[$__range])) > 0)`),
    unit: 'percentunit',
    colors: ['red', [0.9, 'orange'], [0.99, 'green']],
  }),
  stat({
    title: 'Oldest work',
    about: 'For how long the oldest item at any stage has been due. No data means no watchdog.',
    query: promql(`max(${OLDEST_WORK})`),
    unit: 's',
    colors: ['green', [10, 'orange'], [60, 'red']],
  }),
  stat({
    title: 'Overdue',
    about: 'Commitments that went unanswered, undelivered or unkept in the last 30 days.',
    query: sql(`SELECT count(*) FROM ${OVERDUE}`),
    colors: ['green', [1, 'orange']],
  }),
  stat({
    title: 'Approvals waiting',
    about: 'Requests that no approver has answered yet.',
    query: sql(`SELECT count(*) FROM ${WAITING}`),
    colors: ['green', [1, 'blue']],
  }),
  stat({
    title: 'Unknown or dead',
    about: 'Messages that may not have arrived, or did not, and that nobody has dealt with.',
    query: sql(`SELECT count(*) FROM ${UNSETTLED}`),
    colors: ['green', [1, 'red']],
  }),
  stat({
    title: 'Incidents',
    about: 'Incidents that are not over. No data means no watchdog.',
    query: promql('sum(max by (cause) (onduty_incidents_open))'),
    colors: ['green', [1, 'red']],
  }),
  dots({
    title: 'Reminder lateness',
    about: 'From when a reminder was due until its channel confirmed it.',
    query: [lateness(0.5, 'median'), lateness(0.99, '99th percentile')],
    unit: 's',
  }),
  lines({
    title: 'Oldest work at each stage',
    about: 'For how long it has been due. What is rightly held, or waits for a retry, is not.',
    query: promql(OLDEST_WORK, '{{service}}'),
    unit: 's',
  }),
];

const forPeople = [
  table({
    title: 'Open incidents',
    about: 'As the watchdogs see them, which they do without NATS or Postgres too.',
    // The installation is no employee, and its incidents are on the page of any.
    query: promql(`
      sort_desc(label_replace(label_replace(
        max by (employee, cause, subject) (onduty_incident_age_seconds),
        "page", "$1/incidents", "employee", "(.*)"),
        "page", "/incidents", "employee", "onduty.installation"))`),
    columns: {
      Time: HIDDEN,
      page: HIDDEN,
      employee: TO_PAGE,
      Value: [...named('open for'), ...SECONDS],
    },
  }),
  table({
    title: 'Overdue commitments',
    about: 'The latest 100.',
    query: sql(`
      SELECT employee, kind, owner, due_at AS due, id, trace_id AS trace
      FROM ${OVERDUE}
      ORDER BY due_at DESC LIMIT 100`),
    columns: { employee: toConsole('today'), id: TO_WHY, trace: TO_TRACE },
  }),
  table({
    title: 'Approvals',
    about: 'The 100 that expire first.',
    query: sql(`
      SELECT employee, rule, approvers::text,
        extract(epoch FROM now() - created_at)::float AS waiting,
        expires_at AS expires, id
      FROM ${WAITING}
      ORDER BY expires_at LIMIT 100`),
    columns: { employee: toConsole('approvals'), waiting: SECONDS, id: TO_WHY },
  }),
  table({
    title: 'Unknown and dead messages',
    about: 'The latest 100. One that is unknown is still being tried; the others are given up.',
    query: sql(`
      SELECT employee, status, channel, kind, attempts, queued_at AS queued, id
      FROM ${UNSETTLED}
      ORDER BY queued_at DESC LIMIT 100`),
    columns: { employee: toConsole('outbox'), id: TO_WHY },
  }),
];

const routines = [
  bars({
    title: 'Routine runs',
    about: 'By outcome. Prometheus spreads a run over its neighbouring bars.',
    query: promql(
      'sum by (outcome) (rate(onduty_routine_runs_total[$__rate_interval])) * $__interval_ms / 1000 > 0',
      '{{outcome}}',
    ),
  }),
  table({
    title: 'Last run of each routine',
    about: 'Up to 100, those that went wrong first. Dry runs are left out.',
    query: sql(`
      SELECT * FROM (
        SELECT DISTINCT ON (employee, routine)
          employee, routine, coalesce('skipped: ' || skip, status) AS status, created_at AS at,
          trace_id AS trace
        FROM onduty.dashboard_runs WHERE trigger <> 'dry_run'
        ORDER BY employee, routine, sequence DESC, position DESC
      ) AS last_runs
      ORDER BY status IN ('failed', 'undelivered', 'maybe_posted', 'over_budget') DESC, at DESC
      LIMIT 100`),
    columns: { employee: toConsole('routines'), trace: TO_TRACE },
  }),
];

const machinery = [
  lines({
    title: 'Sends a minute',
    about: 'Attempts to send, by channel and outcome.',
    query: perMinute('onduty_sends_total', 'channel', 'outcome'),
    width: 8,
  }),
  lines({
    title: 'Platform connections',
    about: '1 while the connection is open. An account that uses a webhook has none.',
    query: promql('max by (employee, channel) (onduty_connection_up)', '{{employee}} {{channel}}'),
    width: 8,
  }),
  lines({
    title: 'Shards served',
    about: 'Over all replicas. Each service should hold every shard of the log.',
    query: promql('sum by (service) (onduty_shards_held)', '{{service}}'),
    width: 8,
  }),
];

export const promises = dashboard({
  uid: 'onduty-promises',
  title: 'Is it keeping its promises?',
  about: 'Every employee at a glance, and what waits for a person.',
  refresh: '1m',
  rows: {
    'At a glance': glance,
    'For a person': forPeople,
    Routines: routines,
    'Channels and services': machinery,
  },
});
