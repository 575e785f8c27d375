import { entryOf, sourcesOf, type Action, type ActionOf } from '@onduty/events';
import { runOf, type Run } from '@onduty/state';
import { askerOf, readerOf, routineOf } from '../routines.js';
import { allow, refuse, type Case, type Ruling } from '../ruling.js';
import { ruleOnTask } from './tasks.js';

/** The key in a run's `tasks` of a task routine's own. */
export const OWN_WORK = 'work';

/** All that a routine may do by itself: tell its reader, keeper or asker, and run what it defines. */
export function ruleOnRun(matter: Case, action: Action): Ruling {
  const { state } = matter;
  const { origin } = matter.decision;
  const routine = routineOf(state, origin);
  const run = runOf(state.routines, origin);

  switch (action.type) {
    case 'TELL_KEEPER':
      return routine ? allow('own-routine') : refuse('unknown-routine');
    case 'TELL_ASKER':
      return askerOf(state, origin) ? allow('own-routine') : refuse('unknown-destination');
    case 'POST_BRIEF':
      if (!routine || run?.phase !== 'drafted' || routine.gone) return refuse('unknown-routine');
      return readerOf(state, routine) ? allow('own-routine') : refuse('unknown-destination');
    case 'RECALL_BRIEF':
      return allow('own-routine');
    case 'CREATE_TASK':
      if (!run || !isDefinedBy(run, action)) return refuse('unattended');
      return ruleOnTask(matter, action);
    case 'UPDATE_TASK': {
      const from = state.tasks.all.get(action.taskId)?.cause.origin;
      const isOwn =
        from?.kind === 'routine' && origin.kind === 'routine' && from.routine === origin.routine;
      return isOwn && action.change.kind === 'cancel' ? allow('own-task') : refuse('unattended');
    }
    default:
      return refuse('unattended');
  }
}

function isDefinedBy({ spec, tasks }: Run, action: ActionOf<'CREATE_TASK'>): boolean {
  const [key = ''] = Object.entries(tasks).find(([, taskId]) => taskId === action.taskId) ?? [];
  const work = spec.kind === 'task' && key === OWN_WORK ? spec.work : entryOf(sourcesOf(spec), key);
  if (!work || !('goal' in work) || work.goal !== action.goal) return false;
  const named = 'operations' in work ? work.operations : undefined;
  const isAsNamed = named === undefined || named.join() === action.operations?.join();
  return work.executor === action.executor && isAsNamed && action.replyTo === undefined;
}
