import type { EventData } from '@onduty/kernel';
import { t } from '../../language.js';
import type { Telling } from './telling.js';

export function tellLookup(lookup: EventData<'lookup.finished'>, name: string): Telling {
  const { tool, result, failed, outsideText } = lookup;
  const deed = t.why.lookup.deed({ tool });
  const given = objectIn(lookup.arguments);
  const found = objectIn(result);
  const text = found ? JSON.stringify(found, null, 2) : result;
  return {
    sentence: (failed ? t.why.lookup.failed : t.why.lookup.done)({ name, deed }),
    given,
    quote: given ? undefined : lookup.arguments,
    aside: outsideText && t.why.lookup.outsideText(),
    tone: failed ? 'warn' : 'plain',
    exhibits: [{ name: failed ? t.why.lookup.problem() : t.why.lookup.found(), text }],
  };
}

/** A model may have written anything, and the log may have cut it short. */
function objectIn(json: string): object | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
