import { t } from '../language.js';
import { statusLookup } from '../parts/states.js';

export const levelOf = statusLookup(() => t.levels, {
  L0: 'plain',
  L1: 'plain',
  L2: 'busy',
  L3: 'warn',
});
