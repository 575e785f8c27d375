import { tellDelivery } from './deliveries.js';
import { tellPromise } from './promises.js';
import { tellRoutine } from './routines.js';
import type { Cast, Step, Telling } from './telling.js';
import { tellTurn } from './turns.js';
import { tellWork } from './work.js';

/** An event as a sentence, or nothing for bookkeeping. */
export function tell(event: Step, cast: Cast): Telling | undefined {
  return (
    tellTurn(event, cast) ??
    tellPromise(event, cast) ??
    tellDelivery(event, cast) ??
    tellWork(event, cast) ??
    tellRoutine(event, cast)
  );
}
