import type { MigrationInterface, QueryRunner } from 'typeorm';

/** All that Grafana's role may read: ids, instants, counts and fixed words, and nothing anybody wrote. */
const VIEWS = {
  dashboard_employees: 'SELECT id, config_version FROM employees',

  // A field has the same name in several types of event, and is free text in some.
  dashboard_events: `
    SELECT employee, sequence, position, id, type, at, trace_id,
      CASE WHEN type = 'decision.made' THEN data ->> 'decision' END AS decision,
      CASE WHEN type = 'decision.made' THEN data ->> 'by' END AS by,
      CASE WHEN type IN ('verdict.reached', 'run.ended') THEN data ->> 'outcome' END AS outcome,
      CASE WHEN type = 'verdict.reached' THEN data ->> 'rule' END AS rule,
      CASE WHEN type = 'verdict.reached' THEN data ->> 'policyVersion' END AS policy_version,
      CASE WHEN type IN ('task.moved', 'approval.settled') THEN data ->> 'status' END AS status,
      CASE WHEN type IN ('message.queued', 'commitment.made') THEN data ->> 'kind' END AS kind,
      CASE WHEN type = 'message.held' THEN data ->> 'reason' END AS held_for,
      (data -> 'spent' ->> 'tokens')::float AS tokens,
      (data -> 'spent' ->> 'money')::float AS money
    FROM events`,

  dashboard_commitments: `
    SELECT employee, id, kind, owner, status, due_at, trace_id, created_at, updated_at
    FROM commitments`,

  // Its reason is left out, since a platform's refusal may quote the message.
  dashboard_outgoing: `
    SELECT employee, id, channel, kind, status, attempts, trace_id, queued_at, updated_at
    FROM outgoing`,

  dashboard_approvals: `
    SELECT employee, id, status, rule, approvers, trace_id, created_at, expires_at, settled_at
    FROM approvals`,

  dashboard_runs: `
    SELECT employee, sequence, position, id, routine, trigger, status, skip, trace_id,
      created_at, ended_at
    FROM runs`,

  dashboard_attempts: `
    SELECT employee, tasks.id AS task_id, trace_id, executor,
      tasks.status AS task_status, updated_at AS task_updated_at,
      number, pool, worker, result ->> 'status' AS status,
      (spent ->> 'tokens')::float AS tokens, (spent ->> 'money')::float AS money,
      "offeredAt" AS offered_at, "startedAt" AS started_at, "endedAt" AS ended_at
    FROM tasks, json_to_recordset(tasks.attempts) AS attempt (
      number integer, pool text, worker text, spent json, result json,
      "offeredAt" timestamptz, "startedAt" timestamptz, "endedAt" timestamptz
    )`,
};

export const DASHBOARD_VIEWS = Object.keys(VIEWS);

export class DashboardViews implements MigrationInterface {
  readonly name = 'DashboardViews1798450000000';

  async up(runner: QueryRunner): Promise<void> {
    for (const [name, query] of Object.entries(VIEWS)) {
      await runner.query(`CREATE VIEW ${name} AS ${query}`);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP VIEW ${DASHBOARD_VIEWS.join(', ')}`);
  }
}
