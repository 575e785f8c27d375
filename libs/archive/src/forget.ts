import { BadInputError } from './bad-input.js';
import { erased, type Erasure } from './erase/eraser.js';
import { openMatters, type OpenMatters } from './erase/open-matters.js';
import { personEraser } from './erase/person.js';
import { secretEraser } from './erase/secret.js';
import { namesOf, type PersonTarget, type Survey } from './erase/survey.js';
import type { ItemSource } from './items.js';
import type { LogStore } from './nats/log-store.js';
import { withWholePrompts } from './prompts.js';
import { assertSameStanding, replayed } from './replay.js';
import { rewrite } from './rewrite.js';

export type Target = PersonTarget | { secret: string };

export interface Forgotten extends Erasure, OpenMatters {
  /** An earlier erasure had been cut off after its point of no return, and was finished first. */
  resumed: boolean;
}

/** Says what `forget` would do. It changes nothing, and may run beside the services. */
export async function previewForgetting(store: LogStore, target: Target): Promise<Forgotten> {
  await store.finishedLog();
  const { outcome } = await rehearse(await store.contents(), target);
  return { ...outcome, resumed: false };
}

/** Replaces the log by a copy without the target. Cut off anywhere, it loses nothing. */
export function forget(store: LogStore, target: Target): Promise<Forgotten> {
  return rewrite(store, async (source) => {
    const rehearsal = await rehearse(source, target);
    const { inTheWay } = rehearsal.outcome;
    if (inTheWay.length === 0) return rehearsal;
    throw new BadInputError(
      `Nothing was erased. Finish or cancel these first: ${inTheWay.join(', ')}.`,
    );
  });
}

/** For what is kept outside the log, under any of a person's names. An erasure leaves these. */
export async function namesIn(store: LogStore, person: PersonTarget): Promise<Survey['names']> {
  return (await namesOf(person, await store.contents())).names;
}

/** Makes the copy in memory, and throws unless it folds as well as the log does. */
export async function rehearse(stored: ItemSource, target: Target) {
  const source = await withWholePrompts(stored);
  const eraser =
    'secret' in target ? secretEraser(target.secret) : await personEraser(target, source);
  const erasure: Erasure = { events: 0, objects: 0, byType: {} };
  const before = await replayed(source());
  const after = await replayed(erased(source(), eraser, erasure));
  assertSameStanding(before, after);

  const outcome = { ...erasure, ...openMatters(before.employees, after.employees) };
  return { outcome, after, copy: () => erased(source(), eraser) };
}
