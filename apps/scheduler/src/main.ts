import { runService } from '@onduty/service';
import { scheduler } from './index.js';

await runService(scheduler);
