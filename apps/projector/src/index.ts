import { Projector } from '@onduty/projections';
import type { Service } from '@onduty/service';
import { ProjectorModule } from './projector.module.js';

export const projector: Service = {
  name: 'projector',
  modules: [ProjectorModule],
  lacks(app) {
    const { fault } = app.get(Projector);
    return fault === undefined ? undefined : `Cannot project into Postgres: ${fault}`;
  },
};
