// Writes the pins that a new recording or a raised FOLD_VERSION lacks. It replaces none, since
// a pin that differs means that the fold has changed.
import { existsSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { pinsOf, RECORDINGS } from './recordings.js';

for (const { file, text } of RECORDINGS.map(pinsOf).flatMap(Object.values)) {
  if (existsSync(file)) continue;
  writeFileSync(file, text);
  console.log(`Wrote ${fileURLToPath(file)}`);
}
