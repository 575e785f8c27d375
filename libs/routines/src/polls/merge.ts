import type { LogEvent, SpecOf, Tick } from '@onduty/kernel';
import { asPlainText } from '@onduty/text';
import {
  keeperMessages,
  propose,
  withCredentials,
  type RoutineContext,
} from '../processor/context.js';
import type { RoutineEffect } from '../processor/effects.js';
import { linkOf, type Pull } from '../pulls.js';
import type { Rechecked } from '../reading.js';
import { answeringAsker } from './asker.js';
import { isOvertaken, POLL_WITHIN_MS, pollFailed } from './health.js';
import { recordWatchRead } from './watch.js';

/** Asks how one pull request stands. Once it is no longer open, the watch says so and ends. */
export function mergeEffect(
  context: RoutineContext,
  spec: SpecOf<'watch'>,
  pull: Pull,
  poll: LogEvent,
): RoutineEffect {
  const withAnswer = answeringAsker(context, poll);
  const say = keeperMessages(context).pull;
  const link = linkOf(pull);

  const eventsFor = (found: Rechecked, tick: Tick): LogEvent[] => {
    if (isOvertaken(context, poll)) return [];
    const end = (text: string) => propose(poll, tick, [{ type: 'END_WATCH', text }]);
    if (found === 'unconfirmed')
      return withAnswer(pollFailed(context, poll, { reason: say.unread() }, tick), tick);
    if (found === 'gone') return end(say.gone({ link }));
    if (found.state === 'closed')
      return end(
        say[found.isMerged ? 'merged' : 'closed']({ title: asPlainText(found.title), link }),
      );
    return withAnswer(recordWatchRead(context, spec, { ok: true, items: [] }, poll, tick), tick);
  };
  return {
    kind: 'recheck',
    checks: [{ source: withCredentials(context, spec.source), ids: [`pull/${pull.number}`] }],
    deadline: Date.parse(poll.at) + POLL_WITHIN_MS,
    isFromChat: context.routine.owner !== undefined,
    answered: (answers, tick) => eventsFor(answers[0]?.[0] ?? 'unconfirmed', tick),
    failed: (_reason, tick) => eventsFor('unconfirmed', tick),
  };
}
