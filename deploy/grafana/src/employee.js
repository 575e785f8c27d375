import {
  QueryVariableBuilder,
  TextBoxVariableBuilder,
  VariableRefresh,
} from '@grafana/grafana-foundation-sdk/dashboard';
import { consoleUrl, HIDDEN, SECONDS, TO_TRACE, TO_WHY } from './columns.js';
import { dashboard, headerLink } from './frame.js';
import { bars, table } from './panels.js';
import { ATTEMPTS, literal, POSTGRES, sql } from './queries.js';

const PAGES = ['Today', 'Approvals', 'Tasks', 'Outbox', 'Incidents', 'Routines'];

const OWN = `employee = ${literal('employee')}`;
const DECIDED = `type = 'decision.made'`;
const SILENT = `${DECIDED} AND decision IN ('IGNORE', 'WAIT')`;
const REFUSED = `type = 'verdict.reached' AND outcome = 'refused'`;

/** The employee's events that meet a condition, counted over time by one column. */
function countedBy(column, condition) {
  return sql(`
    SELECT $__timeGroupAlias(at, $__interval, 0), ${column} AS metric, count(*)
    FROM onduty.dashboard_events
    WHERE ${OWN} AND $__timeFilter(at) AND ${condition}
    GROUP BY 1, 2 ORDER BY 1`);
}

function latest(columns, condition) {
  return {
    query: sql(`
      SELECT at, ${columns}, id, trace_id AS trace, employee
      FROM onduty.dashboard_events
      WHERE ${OWN} AND $__timeFilter(at) AND ${condition}
      ORDER BY sequence DESC, position DESC LIMIT 100`),
    columns: { id: TO_WHY, trace: TO_TRACE, employee: HIDDEN },
  };
}

function spend(measure) {
  return sql(`
    WITH ${ATTEMPTS},
    spending AS (
      SELECT at, purpose, tokens, money
      FROM onduty.dashboard_events
      JOIN (VALUES ('turn.ended', 'turns'), ('run.worded', 'briefs'), ('progress.reviewed', 'reviews'))
        AS purposes (type, purpose) USING (type)
      WHERE ${OWN}
      UNION ALL
      SELECT ended_at, 'tasks', tokens, money FROM attempts WHERE ${OWN}
    )
    SELECT $__timeGroupAlias(at, $__interval, 0), purpose AS metric, sum(${measure})
    FROM spending
    WHERE $__timeFilter(at)
    GROUP BY 1, 2 ORDER BY 1`);
}

const judgement = [
  bars({
    title: 'Decisions',
    about: 'What it decided about each message, request and timer.',
    query: countedBy('decision', DECIDED),
  }),
  table({
    title: 'Latest decisions',
    about: 'The latest 100, by rules, by the model or through the API.',
    ...latest('decision, by', DECIDED),
  }),
  bars({
    title: 'Refusals',
    about: 'What the validator refused, by its rule.',
    query: countedBy('rule', REFUSED),
  }),
  table({
    title: 'Latest refusals',
    about: 'The latest 100, with the version of the policy that applied.',
    ...latest('rule, policy_version AS policy', REFUSED),
  }),
];

const silence = [
  bars({
    title: 'Chose to say nothing',
    about: 'Decisions to ignore or to wait, made by rules or by the model.',
    query: countedBy('by', SILENT),
  }),
  bars({
    title: 'Held back',
    about: 'Each time that a message was made to wait, by the reason.',
    query: countedBy('held_for', `type = 'message.held'`),
  }),
];

const spending = [
  bars({
    title: 'Tokens',
    about: "Its turns, its briefs, its tasks' attempts when they end, and the watchdog's reviews.",
    query: spend('tokens'),
  }),
  bars({
    title: 'Money',
    about: "In the currency of the model's price. It is 0 for a model that has none.",
    query: spend('money'),
  }),
];

const trace = table({
  title: 'Trace',
  about: "The first 1,000 events of the trace named above, or else of the employee's latest.",
  query: sql(`
    SELECT at, extract(epoch FROM at - min(at) OVER ())::float AS after, employee, type,
      coalesce(decision, outcome, status, kind, '') AS detail,
      id, trace_id AS trace
    FROM onduty.dashboard_events
    WHERE trace_id = coalesce(
      nullif(lower(trim(${literal('trace')})), ''),
      (SELECT trace_id FROM onduty.dashboard_events WHERE ${OWN} ORDER BY sequence DESC LIMIT 1)
    )
    ORDER BY sequence, position LIMIT 1000`),
  columns: { after: SECONDS, id: TO_WHY },
  width: 24,
  height: 14,
});

export const employee = dashboard({
  uid: 'onduty-employee',
  title: 'One employee',
  about: 'What it decided, what it was refused, when it kept quiet, and what that cost.',
  variables: [
    new QueryVariableBuilder('employee')
      .label('Employee')
      .datasource(POSTGRES)
      .query('SELECT id FROM onduty.dashboard_employees WHERE config_version > 0 ORDER BY id')
      .refresh(VariableRefresh.OnDashboardLoad),
    new TextBoxVariableBuilder('trace').label('Trace id').defaultValue(''),
  ],
  links: PAGES.map((page) =>
    headerLink(page)
      .url(consoleUrl('${employee:percentencode}', page.toLowerCase()))
      .icon('external link')
      .targetBlank(true),
  ),
  rows: { Judgement: judgement, Silence: silence, Spend: spending, 'One trace': [trace] },
});
