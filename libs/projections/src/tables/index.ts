import type { Projection, Row } from '../projection.js';
import { commitments } from './commitments.js';
import { employees } from './employees.js';
import { eventsTable } from './events.js';
import { outgoing } from './outgoing.js';

/** The tables whose rows change. */
export const PROJECTIONS = [employees, commitments, outgoing] as Projection<Row>[];

export const TABLES = [eventsTable, ...PROJECTIONS.map(({ table }) => table)];
