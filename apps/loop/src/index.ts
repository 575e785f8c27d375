import { requestTransport, type Service } from '@onduty/service';
import { LoopModule } from './loop.module.js';

export { drive, type ModelAccess } from './drive.js';
export { rehearse } from './rehearse.js';

export const loop: Service = {
  name: 'loop',
  modules: [LoopModule],
  shardedBy: 'loop',
  configure(app, settings) {
    app.connectMicroservice(requestTransport(settings, 'loop'));
  },
};
