import { DashboardViews } from './dashboard-views.js';
import { DeliveryEnds } from './delivery-ends.js';
import { FirstTables } from './first-tables.js';
import { History } from './history.js';
import { Oversight } from './oversight.js';
import { PlacesTried } from './places-tried.js';
import { RoutineRuns } from './routine-runs.js';

/**
 * A migration names no schema, because it also runs in the one that a rebuild fills. One that
 * adds a table or changes a rule ends with `DELETE FROM checkpoints`, which replays the log.
 */
export const MIGRATIONS = [
  FirstTables,
  DeliveryEnds,
  RoutineRuns,
  PlacesTried,
  DashboardViews,
  History,
  Oversight,
];
