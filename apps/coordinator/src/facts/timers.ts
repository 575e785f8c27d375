import type { ActionOf, LogEvent } from '@onduty/events';
import { mustGet, type Commitment } from '@onduty/state';
import type { Scene } from '../scene.js';
import { followUpApproval } from './approvals.js';
import { lapsePromise, wakePromise, type Upshot } from './promises.js';
import { followUpReminder } from './reminders.js';

/** The facts that follow from a timer that fired and is still wanted. */
export function followUp(
  asItIs: Scene,
  { timerId, reword, drop }: ActionOf<'FOLLOW_UP'>,
  { upshot, reason }: { upshot: (promise: Commitment) => Upshot; reason?: string },
): LogEvent[] {
  const { timers, approvals, commitments } = asItIs.state;
  const timer = mustGet(timers.all, timerId, 'timer');
  const scene = noEarlierThan(timer.dueAt, asItIs);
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

/** The scheduler's clock may be ahead of ours, and a timer set by ours would then fire again at once. */
function noEarlierThan(dueAt: number, scene: Scene): Scene {
  return { ...scene, moment: { ...scene.moment, now: Math.max(scene.moment.now, dueAt) } };
}
