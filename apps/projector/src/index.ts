import type { Service } from '@onduty/service';

export const projector: Service = { name: 'projector', modules: [] };
