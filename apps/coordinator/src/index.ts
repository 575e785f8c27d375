import type { Service } from '@onduty/service';
import { CoordinatorModule } from './coordinator.module.js';

export { coordinatorRole } from './step.js';

export const coordinator: Service = { name: 'coordinator', modules: [CoordinatorModule] };
