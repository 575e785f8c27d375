import { requestTransport, type Service } from '@onduty/service';
import { LoopModule } from './loop.module.js';

export { drive, type Mind } from './judgement/drive.js';
export { think, type Thought } from './judgement/think.js';
export { rehearse } from './rehearse.js';
export { loopRole } from './step.js';

export const loop: Service = {
  name: 'loop',
  modules: [LoopModule],
  configure(app, platform) {
    app.connectMicroservice(requestTransport(platform, 'loop'));
  },
};
