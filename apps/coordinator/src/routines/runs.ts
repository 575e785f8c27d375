import { personOf, type LogEvent, type Origin, type Party, type RunAction } from '@onduty/events';
import { askerOf, keeperOf, readerOf, routineOf, waitingMessage } from '@onduty/policy';
import { mayHaveBeenSeen, runOf, type Employee } from '@onduty/state';
import { AWAITED_NOTICE, tell, withdraw, type Scene } from '../scene.js';

/** Whom a run acts for: who is owed its task's result, and is asked its task's questions. */
export function partyOfRun(state: Employee, origin: Origin): Party | undefined {
  const routine = routineOf(state, origin);
  if (!routine) return undefined;
  const keeper = keeperOf(state, routine);
  const reader = routine.spec.kind === 'task' ? readerOf(state, routine) : undefined;
  if (!reader) return keeper;
  // A place cannot answer, so the keeper does, there.
  const isPerson = personOf(state.config, reader.recipient.person) !== undefined;
  return isPerson ? reader : { ...keeper, address: reader.address };
}

export function actForRun(scene: Scene, action: RunAction): LogEvent[] {
  const { state, emit, cause } = scene;
  const routine = routineOf(state, cause.origin);
  const run = runOf(state.routines, cause.origin);
  if (!routine) return [];

  switch (action.type) {
    case 'TELL_KEEPER':
      return [tell(scene, keeperOf(state, routine), AWAITED_NOTICE, () => action.text)];
    case 'TELL_ASKER': {
      const asker = askerOf(state, cause.origin);
      return asker ? [tell(scene, asker, { kind: 'reply', pace: 'now' }, () => action.text)] : [];
    }
    case 'POST_BRIEF': {
      // The run has waited for the night to end, and has just checked what it says.
      const isDry = run?.trigger === 'dry_run';
      const reader = isDry ? run.replyTo : readerOf(state, routine);
      const manner = { kind: isDry ? 'reply' : 'brief', pace: 'now' } as const;
      return reader ? [tell(scene, reader, manner, () => action.text)] : [];
    }
    case 'RECALL_BRIEF': {
      const message = waitingMessage(state, run?.message?.id ?? '');
      return withdraw(emit, message && !mayHaveBeenSeen(message) ? [message] : []);
    }
  }
}
