import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Keys compare as bytes, which is cheaper than by any language's rules. */
const ROW = `
  id text COLLATE "C" NOT NULL,
  employee text COLLATE "C" NOT NULL,
  sequence bigint NOT NULL,
  position integer NOT NULL`;

export class FirstTables implements MigrationInterface {
  readonly name = 'FirstTables1798156800000';

  // No column that changes is indexed, so an update can leave the indexes alone.
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE checkpoints (
        shard integer PRIMARY KEY,
        incarnation text NOT NULL,
        sequence bigint NOT NULL
      );

      CREATE TABLE events (
        ${ROW},
        type text NOT NULL,
        at timestamptz NOT NULL,
        trace_id text COLLATE "C" NOT NULL,
        cause_id text COLLATE "C",
        subject_id text COLLATE "C",
        origin json NOT NULL,
        data json NOT NULL,
        PRIMARY KEY (employee, sequence, position)
      );
      CREATE INDEX ON events (id);
      CREATE INDEX ON events (trace_id);
      CREATE INDEX ON events (cause_id) WHERE cause_id IS NOT NULL;
      CREATE INDEX ON events (subject_id) WHERE subject_id IS NOT NULL;

      CREATE TABLE employees (
        ${ROW},
        name text NOT NULL,
        config_version bigint NOT NULL,
        submissions json NOT NULL,
        PRIMARY KEY (id, employee)
      );

      CREATE TABLE commitments (
        ${ROW},
        kind text NOT NULL,
        description text NOT NULL,
        owner text NOT NULL,
        owner_id text NOT NULL,
        requester text,
        channel text NOT NULL,
        conversation text NOT NULL,
        status text NOT NULL,
        due_at timestamptz NOT NULL,
        recurrence json,
        chase json,
        source_event_id text COLLATE "C" NOT NULL,
        trace_id text COLLATE "C" NOT NULL,
        created_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL,
        PRIMARY KEY (id, employee)
      );
      CREATE INDEX ON commitments (employee, sequence, position);

      CREATE TABLE outgoing (
        ${ROW},
        channel text NOT NULL,
        conversation text NOT NULL,
        thread text,
        recipient_id text NOT NULL,
        kind text NOT NULL,
        pace text NOT NULL,
        text text NOT NULL,
        commitment_id text COLLATE "C",
        trace_id text COLLATE "C" NOT NULL,
        status text NOT NULL,
        attempts bigint NOT NULL,
        until timestamptz,
        reason text,
        receipt_id text,
        released boolean NOT NULL,
        withdrawn boolean NOT NULL,
        carrier_id text COLLATE "C",
        merged_ids json NOT NULL,
        queued_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL,
        PRIMARY KEY (id, employee)
      );
      CREATE INDEX ON outgoing (employee, sequence, position);

      CREATE TABLE approvals (
        ${ROW},
        code text NOT NULL,
        status text NOT NULL,
        subject json NOT NULL,
        rule text NOT NULL,
        requester text,
        approvers jsonb NOT NULL,
        policy_version bigint NOT NULL,
        expires_at timestamptz NOT NULL,
        settled_by text,
        comment text,
        trace_id text COLLATE "C" NOT NULL,
        created_at timestamptz NOT NULL,
        settled_at timestamptz,
        PRIMARY KEY (id, employee)
      );
      CREATE INDEX ON approvals (employee, sequence, position);

      CREATE TABLE tasks (
        ${ROW},
        title text NOT NULL,
        goal text NOT NULL,
        task_type text NOT NULL,
        executor text,
        operations json NOT NULL,
        level text NOT NULL,
        rollback text,
        definition_of_done text,
        briefing json,
        requester text NOT NULL,
        channel text NOT NULL,
        conversation text NOT NULL,
        parent_id text,
        depends_on json NOT NULL,
        approval_id text,
        commitment_id text,
        status text NOT NULL,
        moves json NOT NULL,
        attempts json NOT NULL,
        conclusion json,
        trace_id text COLLATE "C" NOT NULL,
        created_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL,
        PRIMARY KEY (id, employee)
      );
      CREATE INDEX ON tasks (employee, sequence, position);
      CREATE INDEX ON tasks (parent_id) WHERE parent_id IS NOT NULL;

      CREATE TABLE memories (
        ${ROW},
        code text NOT NULL,
        kind text NOT NULL,
        text text NOT NULL,
        person text NOT NULL,
        private boolean NOT NULL,
        status text NOT NULL,
        replaced_by text,
        source_event_id text NOT NULL,
        created_at timestamptz NOT NULL,
        retired_at timestamptz,
        PRIMARY KEY (id, employee)
      );
      CREATE INDEX ON memories (employee, sequence, position);

      CREATE TABLE tokens (
        ${ROW},
        person text NOT NULL,
        scope text NOT NULL,
        created_at timestamptz NOT NULL,
        revoked_at timestamptz,
        PRIMARY KEY (id, employee)
      );
      CREATE INDEX ON tokens (employee, sequence, position);

      CREATE TABLE policy_versions (
        ${ROW},
        version bigint NOT NULL,
        by text,
        reason text,
        changes json NOT NULL,
        at timestamptz NOT NULL,
        PRIMARY KEY (id, employee)
      );
      CREATE INDEX ON policy_versions (employee, sequence, position);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE checkpoints, events, employees, commitments, outgoing,
        approvals, tasks, memories, tokens, policy_versions
    `);
  }
}
