import type { SharedFile } from '@onduty/attachments';
import type { ActionOf } from '@onduty/kernel';
import { Briefing } from './work.js';

/** A task whose executors get these files. */
export function withFiles(
  task: ActionOf<'CREATE_TASK'>,
  files: SharedFile[],
): ActionOf<'CREATE_TASK'> {
  if (files.length === 0) return task;
  return { ...task, briefing: Briefing.parse({ ...task.briefing, files }) };
}
