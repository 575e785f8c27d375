import { DEFAULT_POOL, type Policy } from './policy.js';
import { sourcesOf, type RoutineSpec } from './routines.js';
import { runsProgram, type ProgramSource, type Source } from './sources.js';

export function poolOf(source: ProgramSource): string {
  return source.pool ?? DEFAULT_POOL;
}

/** Only the policy chooses where a program runs, and what confines it. */
export function needsGrant(source: Source): boolean {
  return runsProgram(source) && (poolOf(source) !== DEFAULT_POOL || source.sandbox !== undefined);
}

export function sourceGrantKey(routine: string, source: string): string {
  return `${routine}/${source}`;
}

export function runSameCommand(one: Source, other: Source): boolean {
  return runsProgram(one) && runsProgram(other) && commandOf(one) === commandOf(other);
}

function commandOf(source: ProgramSource): string {
  return JSON.stringify(source.kind === 'command' ? source.command : source.server.command);
}

/** The part of the policy that these routines ask for: every use of a command that needs a grant. */
export function sourceGrantsFor(routines: Record<string, RoutineSpec>): Policy['sourceGrants'] {
  const sources = Object.entries(routines).flatMap(([routine, spec]) =>
    Object.entries(sourcesOf(spec)).map(
      ([name, source]) => [sourceGrantKey(routine, name), source] as const,
    ),
  );
  const needing = sources.map(([, source]) => source).filter(needsGrant);
  return Object.fromEntries(
    sources.filter(([, source]) => needing.some((other) => runSameCommand(source, other))),
  );
}
