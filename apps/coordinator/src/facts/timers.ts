import type { ActionOf, LogEvent } from '@onduty/events';
import { mustGet, type Commitment } from '@onduty/state';
import type { Scene } from '../scene.js';
import { followUpApproval } from './approvals.js';
import { lapsePromise, wakePromise, type Upshot } from './promises.js';
import { followUpReminder } from './reminders.js';

/** The facts that follow from a timer that fired and is still wanted. */
export function followUp(
  scene: Scene,
  { timerId, reword, drop }: ActionOf<'FOLLOW_UP'>,
  { upshot, reason }: { upshot: (promise: Commitment) => Upshot; reason?: string },
): LogEvent[] {
  const { timers, approvals, commitments } = scene.state;
  const timer = mustGet(timers.all, timerId, 'timer');
  const approval = approvals.all.get(timer.subjectId);
  if (approval) return followUpApproval(scene, approval, timer);

  const commitment = mustGet(commitments.all, timer.subjectId, 'commitment');
  if (commitment.kind === 'reminder' || commitment.kind === 'relay') {
    return followUpReminder({ scene, timer, commitment, judgement: { reword, drop, reason } });
  }
  if (commitment.kind === 'look')
    return [scene.emit('commitment.cancelled', { commitmentId: commitment.id, reason })];
  return timer.purpose === 'due'
    ? wakePromise(scene, commitment, upshot(commitment))
    : lapsePromise(scene, commitment);
}
