import {
  MIN_POLL_MS,
  ROUTINE_DEFAULTS,
  RoutineSpec,
  toInstant,
  type ActionOf,
  type Employee,
  type Source,
} from '@onduty/kernel';
import { clip, shortCode } from '@onduty/text';
import { nextOccurrence, type Schedule } from '@onduty/time';
import type { z } from 'zod';
import { linkOf, type Pull } from '../pulls.js';

const TITLE_CHARACTERS = 80;

/** What a source is called in its brief. */
function labelOf(source: Source): string {
  if (source.kind === 'github') return source.repo;
  if (source.kind === 'own') return source.include.join('-');
  return 'url' in source ? (URL.parse(source.url)?.hostname ?? source.kind) : source.kind;
}

export function byLabel(sources: Source[]): Record<string, Source> {
  const labels = sources.map(labelOf);
  return Object.fromEntries(
    sources.map((source, index) => {
      const label = labelOf(source);
      return [labels.indexOf(label) === index ? label : `${label}-${index + 1}`, source];
    }),
  );
}

/** Somebody who asks to be told every day would take silence for a failure, unless nobody has spoken. */
export function whenQuietFor(sources: Source[]): 'silent' | 'say' {
  return sources.every(({ kind }) => kind === 'chat') ? 'silent' : 'say';
}

export function pollInterval(everyMs = ROUTINE_DEFAULTS.everyMs): number {
  return Math.max(everyMs, MIN_POLL_MS);
}

/** A repeat starts at its first workday. From today, the days off before that are on the record too. */
export function fromToday({ config }: Employee, schedule: Schedule, now: number): Schedule {
  if (schedule.kind !== 'calendar' || !schedule.workdays || schedule.every > 1) return schedule;
  const sooner = { ...schedule, start: toInstant(now) };
  const [first, same] = [schedule, sooner].map((one) => nextOccurrence(one, now, config.calendar));
  return first === same ? sooner : schedule;
}

/** Its name ends in a code, so that it is never one that a file or an earlier routine has had. */
export function newRoutine(
  { routines }: Employee,
  wanted: z.input<typeof RoutineSpec>,
  seed: string,
): ActionOf<'CREATE_ROUTINE'> {
  const title = wanted.title ? clip(wanted.title, TITLE_CHARACTERS) : undefined;
  const spec = RoutineSpec.parse({ ...wanted, title });
  const nameWith = (code: string) => `${spec.kind}-${code.toLowerCase()}`;
  const code = shortCode(seed, (candidate) => routines.all.has(nameWith(candidate)));
  return { type: 'CREATE_ROUTINE', routine: nameWith(code), spec };
}

export function mergeWatch(state: Employee, pull: Pull, seed: string): ActionOf<'CREATE_ROUTINE'> {
  const source: Source = { kind: 'github', repo: pull.repo, include: ['pulls'] };
  return newRoutine(state, { kind: 'watch', title: linkOf(pull), source, pull: pull.number }, seed);
}
