import { isDeepStrictEqual } from 'node:util';
import { decodeCommit } from '@onduty/employee';
import { PROJECTIONS } from '@onduty/projections';
import { rehearsePruning } from '../../../libs/archive/dist/prune.js';
import { DAY } from '../timeline.js';
import { project } from './truth.js';

/** It folds the log several times over. */
const SHARE_OF_RUNS = 0.1;

/**
 * Retention at any moment of the run, and after any period, passes over no employee without cause,
 * and leaves the rows of all that is open as they were.
 */
export async function* retention({ random, record }) {
  if (!random.chance(SHARE_OF_RUNS)) return;
  const commits = record.commits.slice(0, random.between(1, record.commits.length));
  const items = commits.map(({ writer, payload }) => ({ kind: 'commit', writer, payload }));
  const now = commits.at(-1).stamp.furthest + random.pick([0, DAY, 40 * DAY]);
  const cutoff = now - random.between(DAY, 5 * DAY);
  const { outcome, after, copy } = await rehearsePruning(() => items, { now, cutoff });
  if (outcome.events > 0) record.count('outcomes', 'old words erased');

  const left = [];
  for await (const item of copy()) left.push(item);
  const [was, is] = [items, left].map(tablesOf);
  for (const { id: employee, commitments, tasks, approvals, memories, outbox } of after.employees) {
    // Whether a colleague's words were an answer is the one thing that goes by words which are not kept.
    const awaitsAnswer = [...commitments.all.values()].some(({ condition }) => condition);
    if (outcome.skipped.includes(employee) && !awaitsAnswer) yield `${employee} was passed over`;

    const open = {
      commitments: commitments.all,
      tasks: tasks.all,
      approvals: approvals.all,
      memories,
      outgoing: outbox.messages,
    };
    for (const [table, held] of Object.entries(open)) {
      for (const key of [...held.keys()].map((id) => `${employee} ${id}`)) {
        const [row, rowAfter] = [was, is].map((tables) => tables[table].get(key));
        if (!row || !isDeepStrictEqual(row, rowAfter))
          yield `${key} in ${table} was ${JSON.stringify(row)}, and is ${JSON.stringify(rowAfter)}`;
      }
    }
  }
}

function tablesOf(items) {
  const events = items.flatMap(({ payload, writer }) => decodeCommit(payload, writer).events);
  const placed = events.map((event, sequence) => ({ event, place: { sequence, position: 0 } }));
  return Object.fromEntries(
    PROJECTIONS.map((projection) => [projection.table.options.name, project(projection, [placed])]),
  );
}
