import { isAbsolute, join, resolve, sep } from 'node:path';
import {
  mapValues,
  type EmployeeConfig,
  type RoutineSpec,
  type Runner,
  type Source,
} from '@onduty/kernel';
import { isFile } from './folder.js';

type Programs = Pick<EmployeeConfig, 'executors' | 'routines' | 'sourceGrants' | 'tools'>;

/** Programs run in a fresh directory, so they need the full path of a file in the employee's. */
export function withLocalFiles(programs: Programs, dir: string): Programs {
  const { executors, routines, sourceGrants, tools } = programs;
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
    if (runner.kind === 'acp' && runner.workspace && !/^~(\/|$)/.test(runner.workspace)) {
      return withPaths({ ...runner, workspace: resolve(folder, runner.workspace) });
    }
    if (runner.kind !== 'agent') return withPaths(runner);
    return { ...runner, mcp: mapValues(runner.mcp, (server) => withPaths(server)) };
  }

  function sourceWithPaths(source: Source): Source {
    if (source.kind === 'mcp') return { ...source, server: withPaths(source.server) };
    return source.kind === 'command' ? withPaths(source) : source;
  }

  function routineWithPaths(spec: RoutineSpec): RoutineSpec {
    if (spec.kind === 'brief')
      return { ...spec, sources: mapValues(spec.sources, sourceWithPaths) };
    return spec.kind === 'watch' ? { ...spec, source: sourceWithPaths(spec.source) } : spec;
  }

  return {
    executors: mapValues(executors, ({ runner, verify, ...rest }) => ({
      ...rest,
      runner: runnerWithPaths(runner),
      verify: typeof verify === 'object' ? withPaths(verify) : verify,
    })),
    routines: mapValues(routines, routineWithPaths),
    sourceGrants: mapValues(sourceGrants, sourceWithPaths),
    tools: mapValues(tools, (tool) => ({ ...tool, server: withPaths(tool.server) })),
  };
}
