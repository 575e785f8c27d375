import type { MigrationInterface, QueryRunner } from 'typeorm';

export class History implements MigrationInterface {
  readonly name = 'History1798700000000';

  async up(runner: QueryRunner): Promise<void> {
    // Every use of the terms' index reads all of its pending list, so that is kept short.
    await runner.query(`
      CREATE TABLE history_scopes (
        employee text COLLATE "C" NOT NULL,
        key text COLLATE "C" NOT NULL,
        conversation_key text COLLATE "C" NOT NULL,
        scope json NOT NULL,
        messages bigint NOT NULL,
        PRIMARY KEY (employee, key)
      );
      CREATE TABLE history (
        sent_at bigint NOT NULL,
        received_at bigint NOT NULL,
        sequence bigint NOT NULL,
        position integer NOT NULL,
        is_recalled boolean NOT NULL DEFAULT false,
        is_relayed boolean NOT NULL,
        conversation_key text COLLATE "C" NOT NULL,
        scope_key text COLLATE "C" NOT NULL,
        id_key text COLLATE "C" NOT NULL,
        event_id text COLLATE "C" NOT NULL,
        terms integer[] NOT NULL,
        id text NOT NULL,
        name text,
        text text NOT NULL,
        attachments json NOT NULL,
        PRIMARY KEY (conversation_key, sent_at, sequence, position)
      );
      CREATE INDEX ON history (id_key);
      CREATE INDEX ON history USING gin (terms) WITH (gin_pending_list_limit = 64);
      ALTER TABLE outgoing
        ADD COLUMN is_group boolean NOT NULL DEFAULT false,
        ADD COLUMN is_relayed boolean NOT NULL DEFAULT false;
      DELETE FROM checkpoints;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE history, history_scopes;
      ALTER TABLE outgoing DROP COLUMN is_group, DROP COLUMN is_relayed;
    `);
  }
}
