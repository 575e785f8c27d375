import { runService } from '@onduty/service';
import { coordinator } from './index.js';

await runService(coordinator);
