import {
  mapValues,
  type EmployeeConfig,
  type Policy,
  type RoutineSpec,
  type RoutineWork,
  type Runner,
  type Source,
} from '@onduty/kernel';
import { maskSecrets } from '@onduty/secrets';

export function maskConfig(config: EmployeeConfig, secrets: readonly string[]): EmployeeConfig {
  const mask = (text: string) => maskSecrets(text, secrets);
  return {
    ...maskPolicy(config, secrets),
    role: config.role && mask(config.role),
    duties: config.duties.map(mask),
    people: mapValues(config.people, (person) => ({
      ...person,
      name: person.name && mask(person.name),
      aliases: person.aliases.map(mask),
      preferences: person.preferences.map(mask),
    })),
    events: mapValues(config.events, (hook) => ({
      ...hook,
      rules: hook.rules.map((rule) => ({
        ...rule,
        instruction: rule.instruction && mask(rule.instruction),
      })),
    })),
    routines: mapValues(config.routines, (routine) => maskRoutine(routine, mask)),
    files: mapValues(config.files, mask),
    skills:
      config.skills &&
      mapValues(config.skills, ({ description, instructions, files }) => ({
        description: mask(description),
        instructions: mask(instructions),
        files: mapValues(files, mask),
      })),
  };
}

/** Descriptions, an agent's instructions and the work in a grant are a policy's only free text. */
export function maskPolicy<Given extends Policy>(policy: Given, secrets: readonly string[]): Given {
  const executors = mapValues(policy.executors, (executor) => ({
    ...executor,
    description: maskSecrets(executor.description, secrets),
    runner: maskRunner(executor.runner, secrets),
    operations: mapValues(executor.operations, (operation) => ({
      ...operation,
      description: operation.description && maskSecrets(operation.description, secrets),
    })),
  }));
  const routineGrants = mapValues(policy.routineGrants, (grant) => ({
    ...grant,
    work: maskWork(grant.work, (text) => maskSecrets(text, secrets)),
  }));
  const tools = mapValues(policy.tools, (tool) => ({
    ...tool,
    description: maskSecrets(tool.description, secrets),
    parameters: mapValues(tool.parameters, (parameter) => ({
      ...parameter,
      description: parameter.description && maskSecrets(parameter.description, secrets),
    })),
  }));
  return { ...policy, executors, routineGrants, tools };
}

type Mask = (text: string) => string;

function maskRoutine(routine: RoutineSpec, mask: Mask): RoutineSpec {
  const { focus, leaveOut } = routine.preferences;
  const worded = {
    title: routine.title && mask(routine.title),
    preferences: {
      ...routine.preferences,
      focus: focus && mask(focus),
      leaveOut: leaveOut?.map(mask),
    },
  };
  if (routine.kind === 'task') return { ...routine, ...worded, work: maskWork(routine.work, mask) };
  if (routine.kind === 'collection')
    return { ...routine, ...worded, question: mask(routine.question) };
  if (routine.kind !== 'brief') return { ...routine, ...worded };

  const maskSource = (source: Source) =>
    source.kind === 'task' ? { ...source, goal: mask(source.goal) } : source;
  return { ...routine, ...worded, sources: mapValues(routine.sources, maskSource) };
}

/** The same for a routine and for its grant, which must go on matching. */
function maskWork(work: RoutineWork, mask: Mask): RoutineWork {
  const { goal, rollback, definitionOfDone } = work;
  return {
    ...work,
    goal: mask(goal),
    rollback: rollback && mask(rollback),
    definitionOfDone: definitionOfDone && mask(definitionOfDone),
  };
}

function maskRunner(runner: Runner, secrets: readonly string[]): Runner {
  if (runner.kind !== 'agent') return runner;
  return { ...runner, instructions: maskSecrets(runner.instructions, secrets) };
}
