import { IntakeModule } from '@onduty/intake';
import type { Service } from '@onduty/service';

export const api: Service = { name: 'api', modules: [IntakeModule] };
