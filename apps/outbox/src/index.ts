import type { Service } from '@onduty/service';
import { OutboxModule } from './outbox.module.js';

export { deliveryFor, outcomeOf, type Attempt } from './attempts.js';
export { outboxRole } from './step.js';

export const outbox: Service = { name: 'outbox', modules: [OutboxModule] };
