import type { Service } from '@onduty/service';
import { OutboxModule } from './outbox.module.js';

export { Sender } from './sender.js';

export const outbox: Service = {
  name: 'outbox',
  modules: [OutboxModule],
  shardedBy: 'outbox',
};
