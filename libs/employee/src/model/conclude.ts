import { following, type Cause, type Limit, type LogEvent, type Tick } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import type { Trigger } from '../turns/trigger.js';
import type { Considered } from './consider.js';

/** The decisions with which a model's turn ends. */
export function conclude(
  trigger: Trigger,
  considered: Considered,
  cause: Cause,
  tick: Tick,
): LogEvent[] {
  // News and results are not lost to what a model wanted to do about them.
  if (considered.kind === 'refused' && (trigger.kind === 'news' || trigger.kind === 'review'))
    return [withoutModel(trigger, cause, tick, { excuse: 'modelConfused' })];

  switch (considered.kind) {
    // The coordinator refuses on the record, and says why.
    case 'refused':
    case 'usable':
      return considered.decisions.map((data) => following(cause, tick)('decision.made', data));
    case 'malformed':
      return [withoutModel(trigger, cause, tick, { excuse: 'modelConfused' })];
    case 'unavailable':
      return [withoutModel(trigger, cause, tick, { excuse: 'modelFailed' })];
  }
}

/** What the rules settled, and for someone who is waiting, a plain word that the rest was not done. */
export function withoutModel(
  { kind, turn, settled }: Trigger,
  cause: Cause,
  tick: Tick,
  why: { excuse: 'modelFailed' | 'modelConfused'; limit?: Limit },
): LogEvent {
  const emit = following(cause, tick);
  const { excuse, limit = settled.limit } = why;
  const reason = why.limit
    ? `Over the limit ${why.limit}`
    : 'The model gave nothing that could be used';
  if (kind !== 'message' || turn.overheard)
    return emit('decision.made', { ...settled, reason, limit });

  const said = settled.actions.length > 0 ? 'restFailed' : excuse;
  const apology = {
    type: 'SEND_MESSAGE',
    content: messages[turn.speaker.language][said](),
  } as const;
  const decision = settled.decision === 'IGNORE' ? 'REPLY' : settled.decision;
  return emit('decision.made', {
    ...settled,
    decision,
    reason,
    limit,
    actions: [...settled.actions, apology],
  });
}
