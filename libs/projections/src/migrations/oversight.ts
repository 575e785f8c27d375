import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Indexes for refusals and spending. The log is replayed so that a resend names its message. */
export class Oversight implements MigrationInterface {
  readonly name = 'Oversight1798770000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX events_refusals ON events (employee, sequence, position)
      WHERE type = 'verdict.reached' AND (data ->> 'outcome' = 'refused' OR data -> 'refusals' IS NOT NULL);
      CREATE INDEX events_spending ON events (employee, at)
      WHERE type IN ('turn.ended', 'run.worded', 'progress.reviewed', 'work.heard', 'work.returned');
      DELETE FROM checkpoints;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX events_refusals, events_spending');
  }
}
