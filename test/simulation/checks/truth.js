import { isDeepStrictEqual } from 'node:util';
import { decodeCommit, emptyShard, foldCommit } from '@onduty/employee';
import { everyShard } from '@onduty/log';
import { PROJECTIONS, WorkingSet } from '@onduty/projections';
import { precedes } from './groups.js';

/**
 * A replay gives the state of every replica, whichever snapshot it began from. The tables come
 * out the same however they are batched, and agree with that state. No model is asked off the log.
 */
export function* onlyTruth({ broker, cluster, random, record }) {
  const shards = everyShard(broker.log).map(() => emptyShard());
  const placed = [];
  for (const entry of record.commits) {
    const commit = decodeCommit(entry.payload, entry.writer);
    foldCommit(shards[entry.shard], entry, commit);
    const { sequence } = entry;
    placed.push(
      ...commit.events.map((event, position) => ({ event, place: { sequence, position } })),
    );
  }

  for (const { host, replica } of cluster.ready) {
    for (const { shard, state } of replica.views) {
      if (!isDeepStrictEqual(state, shards[shard]))
        yield `the ${host.name} replica's shard ${shard} differs from a replay`;
    }
  }

  const tables = {};
  for (const projection of PROJECTIONS) {
    const { name } = projection.table.options;
    tables[name] = project(projection, [placed]);
    if (!isDeepStrictEqual(tables[name], project(projection, inBatches(placed, random))))
      yield `the table of ${name} differs from its rebuild`;
  }
  for (const { employees } of shards)
    for (const state of employees.values()) yield* disagreements(state, tables);

  for (const { turnId, stamp } of record.prompts) {
    const started = turnId && record.event(turnId);
    if (turnId && !(started && precedes(started, stamp)))
      yield `a model was called for turn ${turnId} before that was in the log`;
  }
}

function inBatches(events, random) {
  const left = [...events];
  const batches = [];
  while (left.length > 0) batches.push(left.splice(0, random.between(1, 60)));
  return batches;
}

/** As the projector does: each batch sees only the rows that it says it reads. */
export function project(projection, batches) {
  const table = new Map();
  for (const batch of batches) {
    const rows = new WorkingSet(projection);
    const keys = new Set();
    for (const { event } of batch)
      for (const id of projection.reads(event)) keys.add(`${event.employee} ${id}`);
    for (const key of keys) {
      const row = table.get(key);
      if (!row) continue;
      rows.add(row);
      for (const id of projection.linked?.(row) ?? []) keys.add(`${row.employee} ${id}`);
    }
    for (const row of rows.apply(batch)) table.set(`${row.employee} ${row.id}`, row);
  }
  return table;
}

function* disagreements({ id: employee, commitments, tasks, approvals, outbox }, tables) {
  const held = { commitments: commitments.all, tasks: tasks.all, approvals: approvals.all };
  for (const [name, items] of Object.entries(held)) {
    for (const [id, { status }] of items) {
      const shown = tables[name].get(`${employee} ${id}`)?.status;
      if (shown !== status) yield `${id} is ${status}, and ${shown} in the table of ${name}`;
    }
  }
  for (const { employee: owner, id, status } of tables.outgoing.values()) {
    const isOpen = ['queued', 'held', 'sending', 'retrying', 'unknown'].includes(status);
    if (owner === employee && isOpen && !outbox.messages.has(id))
      yield `message ${id} has left the outbox, and is ${status} in its table`;
    if (owner === employee && ['dead', 'in_doubt'].includes(status) !== outbox.givenUp.has(id))
      yield `the state and the table disagree on whether message ${id}, ${status}, can be resent`;
  }
}
