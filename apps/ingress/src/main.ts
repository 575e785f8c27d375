import { runService } from '@onduty/service';
import { ingress } from './index.js';

await runService(ingress);
