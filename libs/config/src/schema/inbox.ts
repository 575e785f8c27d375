import { section } from './section.js';
import { duration } from './times.js';

export const inbox = section({ settle: duration.prefault('1500ms') }).transform(({ settle }) => ({
  settleMs: settle,
}));
