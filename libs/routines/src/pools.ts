import { needsWorker, poolOf, runsProgram, sourcesOf, type EmployeeState } from '@onduty/kernel';

/** The pools in which an employee's executors, sources and tools run. */
export function poolsOf({ config, routines }: EmployeeState): string[] {
  const executors = Object.values(config?.executors ?? {});
  const sources = [...routines.all.values()].flatMap(({ spec }) => Object.values(sourcesOf(spec)));
  return [
    ...executors.filter(({ runner }) => needsWorker(runner)).map(({ pool }) => pool),
    ...sources.filter(runsProgram).map(poolOf),
    ...Object.values(config?.tools ?? {}).map(({ pool }) => pool),
  ];
}
