import type { Service } from '@onduty/service';
import { OutboxModule } from './outbox.module.js';

export { outcomeOf, type Attempt } from './attempts.js';
export { deliveryFor } from './delivery.js';
export { Sender } from './sender.js';
export { outboxRole } from './step.js';

export const outbox: Service = { name: 'outbox', modules: [OutboxModule] };
