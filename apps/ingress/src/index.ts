import { IntakeModule } from '@onduty/intake';
import type { Service } from '@onduty/service';

export const ingress: Service = { name: 'ingress', modules: [IntakeModule] };
