import type { Service } from '@onduty/service';
import { RoutinesModule } from './routines.module.js';

export const routines: Service = {
  name: 'routines',
  modules: [RoutinesModule],
  shardedBy: 'routines',
};
