import { following, type Action, type ActionOf, type LogEvent } from '@onduty/events';
import { bearsOn } from '@onduty/speech';
import type { Commitment } from '@onduty/state';
import { setTimer, tell, undelivered, type Consequence, type Scene } from '../scene.js';
import { raiseAgain } from '../tasks/conclude.js';
import { shorten } from '../words/words.js';
import { partyOf } from './reminders.js';

/** Its own turn may have to wait for others. After this long the person is told regardless. */
const GRACE_MS = 15 * 60_000;

export function createPromise(
  { emit, moment, party, words }: Scene,
  { commitmentId, description, dueAt, sourceEventId }: ActionOf<'CREATE_COMMITMENT'>,
  depth: number,
): Consequence {
  const made = emit('commitment.made', {
    commitmentId,
    kind: 'promise',
    description,
    owner: party.recipient,
    address: party.address,
    dueAt,
    sourceEventId,
    depth,
  });
  const because = following(made, moment);
  const due = Date.parse(dueAt);
  return {
    facts: [
      made,
      setTimer(because, commitmentId, 'due', due),
      setTimer(because, commitmentId, 'lapse', due + GRACE_MS),
    ],
    lines: [words.promise.made(words.when(made.data), shorten(description))],
  };
}

/** What the turn that a promise woke came to. */
export type Upshot = 'spoke' | 'handed-on' | 'nothing';

/** Of several promises that woke one turn, each is kept or put off only by words that concern it. */
export function upshotOf(
  promise: Commitment,
  woken: number,
  done: { action: Action; lines: string[] }[],
): Upshot {
  const concerning = done.filter(({ action, lines }) => {
    const cites = action.type === 'SEND_MESSAGE' && action.model?.cites === promise.id;
    return (
      lines.length > 0 && (woken === 1 || cites || bearsOn(lines.join('\n'), promise.description))
    );
  });
  if (concerning.length === 0) return 'nothing';
  const speaks = concerning.some(
    ({ action }) => action.type === 'SEND_MESSAGE' || action.type === 'UPDATE_TASK',
  );
  return speaks ? 'spoke' : 'handed-on';
}

export function wakePromise(scene: Scene, promise: Commitment, upshot: Upshot): LogEvent[] {
  const { id: commitmentId } = promise;
  switch (upshot) {
    case 'spoke':
      return [
        scene.emit('commitment.triggered', { commitmentId }),
        setTimer(scene.emit, commitmentId, 'lapse', scene.moment.now + GRACE_MS),
      ];
    case 'handed-on':
      return [
        scene.emit('commitment.cancelled', {
          commitmentId,
          reason: 'a new commitment took its place',
        }),
      ];
    case 'nothing':
      return ownUp(scene, promise);
  }
}

/** For a promise or a report whose time has passed. */
export function lapsePromise(scene: Scene, promise: Commitment): LogEvent[] {
  const { state, emit, moment } = scene;
  if (state.commitments.kept.has(promise.id)) return [];
  const onItsWay = undelivered(state, promise).length > 0;
  if (onItsWay) return [setTimer(emit, promise.id, 'lapse', moment.now + GRACE_MS)];
  return raiseAgain(scene, promise) ?? ownUp(scene, promise);
}

function ownUp(scene: Scene, promise: Commitment): LogEvent[] {
  if (promise.status === 'overdue') return [];
  const pace = scene.state.governance.paused ? 'initiative' : 'awaited';
  return [
    scene.emit('commitment.lapsed', { commitmentId: promise.id, reason: 'unkept' }),
    tell(scene, partyOf(promise), { kind: 'notice', pace }, (words) =>
      words.promise.unkept(words.at(promise.dueAt), shorten(promise.description)),
    ),
  ];
}
