import { following, type Cause, type LogEvent, type Moment } from '@onduty/events';
import { nextPollAt, type Move } from '@onduty/state';
import type { Errand } from '../errand.js';
import { ownItems } from '../own.js';
import { obstacleTo } from '../runs/start.js';
import { freshCause, type Duty, type Scene } from '../scene.js';
import { answeringAsker } from './asker.js';
import { diaryErrand } from './diary.js';
import { pollFailed } from './health.js';
import { look, watchErrand } from './watch.js';

export function pollDuty(scene: Scene): Duty | undefined {
  const { state, routine } = scene;
  if (!('everyMs' in routine.spec) || state.governance.paused) return undefined;
  const at = routine.asked.length > 0 ? 0 : nextPollAt(routine);
  return at === undefined ? at : { at, act: (moment) => poll(scene, moment) };
}

function poll(scene: Scene, moment: Moment): Move<Errand> {
  const { name, spec, asked } = scene.routine;
  const cause: Cause = { ...freshCause(scene, moment), ...(asked[0] && { id: asked[0].id }) };
  const started = following(cause, moment)('poll.started', { routine: name });
  const withAnswer = answeringAsker(scene, started);
  const without = (events: LogEvent[]) => ({ events: [started, ...withAnswer(events, moment)] });

  const reason = obstacleTo(scene);
  if (reason !== undefined) return without(pollFailed(scene, started, { reason }, moment));
  if (spec.kind === 'diary')
    return { events: [started], effect: diaryErrand(scene, spec, started) };
  if (spec.kind !== 'watch') throw new Error(`${name} is not polled`);

  if (spec.source.kind !== 'own')
    return { events: [started], effect: watchErrand(scene, spec, started) };
  const items = ownItems(scene, spec.source.include, moment.now);
  return without(look(scene, spec, { ok: true, items }, started, moment));
}
