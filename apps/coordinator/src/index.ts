import type { Service } from '@onduty/service';
import { CoordinatorModule } from './coordinator.module.js';
import { GatewayModule } from './gateway/gateway.module.js';
import { WorkersServer } from './gateway/transport.js';

export { CoordinatorModule };
export { Courier } from './delegation/courier.js';
export { Gateway } from './gateway/gateway.js';
export { poolsOf } from './gateway/hints.js';
export { coordinatorRole } from './step.js';
export { assignmentFor, offersOf, standingOf } from './tasks/standing.js';

export const coordinator: Service = {
  name: 'coordinator',
  modules: [CoordinatorModule, GatewayModule],
  configure(app, { settings }) {
    app.connectMicroservice({ strategy: new WorkersServer(settings) });
  },
};
