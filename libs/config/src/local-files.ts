import { isAbsolute, join, resolve, sep } from 'node:path';
import type { Executor, Runner } from '@onduty/events';
import { isFile } from './folder.js';

/** Programs run in a fresh directory, so they need the full path of a file in the employee's. */
export function withLocalFiles(
  executors: Record<string, Executor>,
  dir: string,
): Record<string, Executor> {
  const folder = resolve(dir);

  function located(argument: string): string {
    const path = join(folder, argument);
    const isInside = !isAbsolute(argument) && path.startsWith(folder + sep);
    return isInside && isFile(folder, argument) ? path : argument;
  }

  function withPaths<Holder extends object>(holder: Holder & { command?: string[] }): Holder {
    return holder.command ? { ...holder, command: holder.command.map(located) } : holder;
  }

  function runnerWithPaths(runner: Runner): Runner {
    if (runner.kind !== 'agent') return withPaths(runner);
    return { ...runner, mcp: mapValues(runner.mcp, (server) => withPaths(server)) };
  }

  return mapValues(executors, ({ runner, verify, ...rest }) => ({
    ...rest,
    runner: runnerWithPaths(runner),
    verify: typeof verify === 'object' ? withPaths(verify) : verify,
  }));
}

function mapValues<Value>(
  record: Record<string, Value>,
  change: (value: Value) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}
