import { runService } from '@onduty/service';
import { outbox } from './index.js';

await runService(outbox);
