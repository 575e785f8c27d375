import type { MigrationInterface, QueryRunner } from 'typeorm';

export class PlacesTried implements MigrationInterface {
  readonly name = 'PlacesTried1798400000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE outgoing ADD COLUMN tried json NOT NULL DEFAULT '[]';
      DELETE FROM checkpoints;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE outgoing DROP COLUMN tried');
  }
}
