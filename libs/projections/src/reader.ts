import { setTimeout as sleep } from 'node:timers/promises';
import { everyShard, shardOf, type Log } from '@onduty/log';
import { readCheckpoints, unlessMissing } from './checkpoints.js';
import { Database } from './database.js';
import { causeOfFailure, within } from './timeout.js';
import type { Query } from './query.js';

const CATCH_UP_MS = 3000;
const QUERY_MS = 5000;
const FIRST_POLL_MS = 10;
const LAST_POLL_MS = 200;

/** The read may work if it is tried again. Its message names the cause. */
export class UnavailableError extends Error {}

/** Reads the live tables, once they hold all that was committed before the call. */
export class Reader {
  private readonly database: Database;

  constructor(
    databaseUrl: string,
    private readonly log: Log,
  ) {
    this.database = new Database(databaseUrl);
  }

  about<Result>(employee: string, query: Query<Result>): Promise<Result> {
    return this.read([shardOf(employee, this.log.shards)], query);
  }

  aboutEveryone<Result>(query: Query<Result>): Promise<Result> {
    return this.read(everyShard(this.log), query);
  }

  close(): void {
    this.database.close();
  }

  private async read<Result>(shards: number[], query: Query<Result>): Promise<Result> {
    const heads = await Promise.all(
      shards.map(async (shard) => ({ shard, sequence: await this.log.lastSequence(shard) })),
    ).catch(unavailable('The log is out of reach'));

    // In one transaction, so that a rebuild cannot swap the tables between the check and the query.
    const onceCaughtUp: Query<{ result: Result } | undefined> = async (manager) => {
      const reached = await readCheckpoints(manager, this.log);
      if (heads.some(({ shard, sequence }) => (reached.get(shard) ?? -1) < sequence))
        return undefined;
      await manager.query(`SET LOCAL statement_timeout = ${QUERY_MS}`);
      return { result: await query(manager) };
    };

    const deadline = performance.now() + CATCH_UP_MS;
    for (let pollMs = FIRST_POLL_MS; performance.now() < deadline; pollMs *= 1.5) {
      const answer = await within(QUERY_MS, this.database.transaction(onceCaughtUp))
        .catch(unlessMissing)
        .catch(unavailable('Postgres cannot be read'));
      if (answer) return answer.result;
      await sleep(Math.min(pollMs, LAST_POLL_MS));
    }
    throw new UnavailableError('The projector has not caught up with the log');
  }
}

function unavailable(summary: string): (cause: unknown) => never {
  return (cause) => {
    throw new UnavailableError(`${summary}: ${causeOfFailure(cause)}`, { cause });
  };
}
