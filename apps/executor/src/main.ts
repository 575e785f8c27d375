import { runProcess } from '@onduty/service';
import { launchWorker } from './worker.js';

await runProcess('executor', launchWorker);
