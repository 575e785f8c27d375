import type { Projection, Row } from '../projection.js';
import { approvals } from './approvals.js';
import { commitments } from './commitments.js';
import { employees } from './employees.js';
import { eventsTable } from './events.js';
import { memories } from './memories.js';
import { outgoing } from './outgoing.js';
import { policyVersions } from './policy-versions.js';
import { runs } from './runs.js';
import { tasks } from './tasks.js';
import { tokens } from './tokens.js';

/** Every table but that of the events themselves. */
export const PROJECTIONS = [
  employees,
  commitments,
  outgoing,
  approvals,
  tasks,
  memories,
  tokens,
  policyVersions,
  runs,
] as Projection<Row>[];

export const TABLES = [eventsTable, ...PROJECTIONS.map(({ table }) => table)];

/** With the history's two, which only SQL reads and writes. */
export const TABLE_NAMES = [
  ...TABLES.map(({ options }) => options.name),
  'history',
  'history_scopes',
];
