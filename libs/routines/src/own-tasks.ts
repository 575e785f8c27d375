import {
  allow,
  entryOf,
  refuse,
  sourcesOf,
  type Action,
  type ActionOf,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { createTask } from '@onduty/tasks';
import { runOf, type Run } from './state.js';

/** The key in a run's `tasks` of a task routine's own. */
export const OWN_WORK = 'work';

/** Besides its own actions, a routine may only run the tasks that it defines, and cancel them. */
export function ruleOnRun(context: RuleContext, action: Action): Ruling {
  const { state } = context;
  const { origin } = context.decision;
  if (action.type === 'CREATE_TASK') {
    const run = runOf(state.routines, origin);
    return run && isDefinedBy(run, action)
      ? createTask.authorize(context, action)
      : refuse('unattended');
  }
  if (action.type !== 'UPDATE_TASK') return refuse('unattended');

  const from = state.tasks.all.get(action.taskId)?.cause.origin;
  const isOwn =
    from?.kind === 'routine' && origin.kind === 'routine' && from.routine === origin.routine;
  return isOwn && action.change.kind === 'cancel' ? allow('own-task') : refuse('unattended');
}

function isDefinedBy({ spec, tasks }: Run, action: ActionOf<'CREATE_TASK'>): boolean {
  const [key = ''] = Object.entries(tasks).find(([, taskId]) => taskId === action.taskId) ?? [];
  const work = spec.kind === 'task' && key === OWN_WORK ? spec.work : entryOf(sourcesOf(spec), key);
  if (!work || !('goal' in work) || work.goal !== action.goal) return false;
  const named = 'operations' in work ? work.operations : undefined;
  const isAsNamed = named === undefined || named.join() === action.operations?.join();
  return work.executor === action.executor && isAsNamed && action.replyTo === undefined;
}
