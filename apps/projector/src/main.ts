import { runService } from '@onduty/service';
import { projector } from './index.js';

await runService(projector);
