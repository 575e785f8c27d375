import { runService } from '@onduty/service';
import { loop } from './index.js';

await runService(loop);
