import type { Service } from '@onduty/service';
import { SchedulerModule } from './scheduler.module.js';

export const scheduler: Service = {
  name: 'scheduler',
  modules: [SchedulerModule],
  shardedBy: 'scheduler',
};
