import { runService } from '@onduty/service';
import { api } from './index.js';

await runService(api);
