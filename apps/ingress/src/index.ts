import { Forwarding } from '@onduty/intake';
import type { Service } from '@onduty/service';
import { Hooks } from './hooks.js';
import { serveHooks } from './hooks.route.js';
import { IngressModule } from './ingress.module.js';

export const ingress: Service = {
  name: 'ingress',
  modules: [IngressModule],
  shardedBy: 'connections',
  configure(app) {
    app.get(Forwarding).install(app);
    serveHooks(app, app.get(Hooks));
  },
};
