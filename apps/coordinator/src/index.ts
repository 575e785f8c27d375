import type { Service } from '@onduty/service';
import { CoordinatorModule } from './coordinator.module.js';
import { GatewayModule } from './gateway/gateway.module.js';
import { WorkersServer } from './gateway/transport.js';

export { CoordinatorModule };
export { answerInquiry, DelegationRelay } from './delegation-relay.js';
export { Gateway } from './gateway/gateway.js';

export const coordinator: Service = {
  name: 'coordinator',
  modules: [CoordinatorModule, GatewayModule],
  shardedBy: 'coordinator',
  configure(app, settings) {
    app.connectMicroservice({ strategy: new WorkersServer(settings) });
  },
};
