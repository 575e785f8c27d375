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
        origin json NOT NULL,
        data json NOT NULL,
        PRIMARY KEY (employee, sequence, position)
      );
      CREATE INDEX ON events (id);
      CREATE INDEX ON events (trace_id);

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
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE checkpoints, events, employees, commitments, outgoing');
  }
}
