import {
  entryOf,
  referencesIn,
  sourcesOf,
  writes,
  type Operation,
  type RoutineSpec,
  type RoutineWork,
  type Source,
} from '@onduty/kernel';
import { among, notOurOwn, knownPlaces, type ParsedConfig, type Problem } from './cross-checks.js';
import type { Path } from './schema/section.js';

export function* checkRoutines(config: ParsedConfig): Generator<Problem> {
  for (const [name, spec] of Object.entries(config.routines)) {
    const path = ['routines', name];
    if (spec.to !== undefined) yield* among(knownPlaces(config), [...path, 'to'], spec.to);
    if (spec.kind === 'task') yield* checkTask(config, name, spec.work);
    if (spec.kind === 'collection') yield* checkAsked(config, spec.from, path);
    if (spec.kind === 'diary') yield* notOurOwn([...path, 'diary'], spec.url);
    yield* checkBudget(config, spec, path);
    for (const [key, source] of Object.entries(sourcesOf(spec))) {
      const where = spec.kind === 'watch' ? ['watch'] : ['sources', key];
      yield* checkSource(config, source, [...path, ...where]);
    }
  }
}

function* checkAsked(
  config: ParsedConfig,
  from: string[] | undefined,
  path: Path,
): Generator<Problem> {
  const people = { what: 'people', names: new Set(Object.keys(config.people)) };
  for (const [index, person] of (from ?? []).entries()) {
    yield* among(people, [...path, 'collect', 'from', index], person);
  }
}

function* checkBudget({ model }: ParsedConfig, spec: RoutineSpec, path: Path): Generator<Problem> {
  if (spec.kind !== 'brief' || spec.budget.money === undefined || !model || model.price) return;
  yield { path: [...path, 'budget', 'money'], message: 'cannot be kept without model.price' };
}

function* checkSource(config: ParsedConfig, source: Source, path: Path): Generator<Problem> {
  for (const text of referencesIn(source)) yield* notOurOwn(path, text);
  if (source.kind === 'slack' && !entryOf(config.accounts, 'slack')) {
    yield {
      path,
      message: "needs channels.slack, since it is read with the employee's own account",
    };
  }
  if (source.kind !== 'task') return;
  yield* checkExecutor(config, source, path);
  if (operationsOf(config, source).some(writes)) {
    yield {
      path: [...path, 'executor'],
      message: 'expected one with an operation that only reads',
    };
  }
}

function* checkTask(config: ParsedConfig, routine: string, work: RoutineWork): Generator<Problem> {
  const path = ['routines', routine, 'task'];
  yield* checkExecutor(config, work, path);
  const writing = operationsOf(config, work).filter(writes);
  const isGranted = Object.values(config.routineGrants).some((grant) => grant.routine === routine);
  if (writing.length > 0 && !isGranted) {
    const message =
      'is missing; work that writes needs a grant of its own, such as "nightly-cleanup"';
    yield { path: ['routines', routine, 'grant'], message };
  }
  if (writing.some(({ level }) => level === 'L2') && work.rollback === undefined) {
    yield {
      path: [...path, 'rollback'],
      message: 'is missing; work at L2 needs a plan to undo it',
    };
  }
}

function* checkExecutor(config: ParsedConfig, work: RoutineWork, path: Path): Generator<Problem> {
  const names = new Set(config.allowAgents ?? Object.keys(config.executors));
  yield* among(
    { what: 'the executors that may be given work', names },
    [...path, 'executor'],
    work.executor,
  );
  const executor = entryOf(config.executors, work.executor);
  if (!executor) return;
  const declared = { what: 'its operations', names: new Set(Object.keys(executor.operations)) };
  for (const [index, name] of (work.operations ?? []).entries()) {
    yield* among(declared, [...path, 'operations', index], name);
  }
  if (work.operations === undefined && operationsOf(config, work).length === 0) {
    yield { path: [...path, 'executor'], message: 'has no operation that only reads' };
  }
}

/** Those that are named, or else the executor's only one, or else those that only read. */
function operationsOf(
  { executors }: ParsedConfig,
  { executor, operations }: RoutineWork,
): Operation[] {
  const declared = entryOf(executors, executor)?.operations ?? {};
  if (operations) return operations.flatMap((name) => entryOf(declared, name) ?? []);
  const all = Object.values(declared);
  return all.length === 1 ? all : all.filter((operation) => !writes(operation));
}
