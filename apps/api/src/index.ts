import { Forwarding } from '@onduty/intake';
import type { Service } from '@onduty/service';
import { ApiModule } from './api.module.js';
import { OpenApi } from './openapi.js';

export { FolderErrors } from './console/folder-errors.js';
export { signInLink } from './console/sign-in-link.js';
export { Pairing } from './controllers/people.controller.js';
export { PolicyTrial } from './controllers/policy.controller.js';
export { IssuedToken, Token } from './controllers/tokens.controller.js';
export { Result } from './requests.js';

export const api: Service = {
  name: 'api',
  modules: [ApiModule],
  shardedBy: 'api',
  configure(app) {
    app.get(Forwarding).install(app);
    app.get(OpenApi).describe(app);
  },
};
