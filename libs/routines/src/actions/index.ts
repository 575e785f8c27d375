import { defineRefusals } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { changeRoutine } from './change-routine.js';
import { collectAnswers } from './collect-answers.js';
import { createRoutine } from './create-routine.js';
import { endWatch } from './end-watch.js';
import { postBrief } from './post-brief.js';
import { recallBrief } from './recall-brief.js';
import { startCollection } from './start-collection.js';
import { tellAsker } from './tell-asker.js';
import { tellKeeper } from './tell-keeper.js';

export const ROUTINE_ACTIONS = [
  createRoutine,
  changeRoutine,
  collectAnswers,
  startCollection,
  endWatch,
  postBrief,
  recallBrief,
  tellKeeper,
  tellAsker,
] as const;

export const ROUTINE_REFUSALS = defineRefusals(messages, {
  'members-only': 'Only somebody who is in `people` may ask for that.',
  'host-not-allowed': 'That host is not on the allow-list, which only the manager can change.',
  'too-frequent': 'A routine from chat may run every 5 minutes at most.',
  'too-many-routines': 'A person may have 20 routines, with 12 sources in each.',
  'too-many-runs': 'Ten runs of this routine are waiting already.',
  'unknown-routine': 'There is no such routine.',
  'unknown-source': 'The routine has no such source.',
  'routine-in-file': 'A routine in employee.yaml can be paused, and is removed only there.',
  'employee-paused': 'The employee is paused.',
  'no-dry-run': 'Only a brief or a scheduled task has a dry run.',
  'run-not-paused': 'That run is not waiting at its budget.',
});

declare module '@onduty/kernel' {
  interface ActionTable {
    routines: typeof ROUTINE_ACTIONS;
  }

  interface Refusals {
    routines: typeof ROUTINE_REFUSALS;
  }
}
