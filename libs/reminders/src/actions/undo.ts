import {
  allow,
  id,
  quoted,
  refuse,
  together,
  type ActionContext,
  type ActionDefinition,
  type ActionResult,
  type ApprovalView,
  type Employee,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { identitiesOf, itineraryFrom, mayName } from '@onduty/people';
import { shorten } from '@onduty/text';
import { zoneAt } from '@onduty/time';
import { z } from 'zod';
import { MAX_OPEN_REMINDERS } from '../limits.js';
import { messages } from '../messages/index.js';
import { countOpen, type Change } from '../state.js';
import { canBeUndone, lastChangeOf } from '../undo/last-change.js';
import { restore } from '../undo/restore.js';
import { scopeOfCommitment } from '../visibility.js';
import { describeZone } from '../zones/describe.js';
import { onSpeakersClock } from '../zones/following.js';
import { isSameWhereabouts } from '../zones/relocation.js';

/** It names the change, so that it can never fall on a later one. */
const Undo = z.object({ type: z.literal('UNDO'), changeId: id.optional() });
type Undo = z.infer<typeof Undo>;

export const undo: ActionDefinition<Undo> = {
  schema: Undo,
  intention: (language) => messages[language].intentions.undo(),
  tool: {
    schema: z.object({ type: z.literal('UNDO') }),
    resolve: ({ state, trigger, tick }) => ({
      type: 'UNDO',
      changeId: lastChangeOf(state, trigger.turn, tick.now)?.id,
    }),
  },
  authorize,
  execute,

  subjects(state, action) {
    const change = changeNamed(state, action);
    if (!change) return [];
    return [
      change.id,
      ...change.items.keys(),
      ...(change.zone ? [`zone of ${change.person}`] : []),
    ];
  },
  confirmation,
  summary: () => 'undid the last change',
};

function changeNamed({ commitments }: Employee, { changeId }: Undo): Change | undefined {
  return [...commitments.changes.values()].find((change) => change.id === changeId);
}

function authorize(context: RuleContext, action: Undo): Ruling {
  const { state, decision, authority, now } = context;
  const { turn } = decision.data;
  if (!turn) return refuse('needs-a-person');
  if (!authority.attended) return refuse('unattended');
  const change = lastChangeOf(state, turn, now);
  if (!change || change.id !== action.changeId) return refuse('nothing-to-undo');
  if (!canBeUndone(change)) return refuse('cannot-undo');

  const items = [...change.items.values()].filter(({ act }) => act !== 'zone');
  if (items.some(({ before }) => before && !mayName(context, scopeOfCommitment(before))))
    return refuse('not-the-owner');
  const returning = items.filter(({ ends, before }) => ends && before?.status !== 'overdue').length;
  const open = countOpen(state.commitments, identitiesOf(state.config, change.person));
  return returning > 0 && open + returning > MAX_OPEN_REMINDERS
    ? refuse('too-many-reminders')
    : allow('own-item');
}

function execute(asItIs: ActionContext, action: Undo): ActionResult {
  const change = changeNamed(asItIs.state, action);
  if (!change) throw new Error('an undo was allowed of nothing');
  const say = messages[asItIs.locale.language].undo;
  const zone = restoreZone(asItIs, change);
  const { context = onSpeakersClock(asItIs) } = zone;

  const restored = [...change.items].flatMap(([commitmentId, item]) => {
    if (item.act !== 'zone') return restore(context, change, commitmentId, item);
    // They went along with the zone, and may be private where this is said.
    return zone.context
      ? { facts: restore(context, change, commitmentId, item).facts, lines: [] }
      : [];
  });
  return together([
    zone,
    ...restored,
    { facts: [], lines: change.didMore ? [say.restStands()] : [] },
  ]);
}

/** With the `context` of the old clock, if that is back. */
function restoreZone(
  context: ActionContext,
  { zone, person }: Change,
): ActionResult & { context?: ActionContext } {
  if (!zone) return { facts: [], lines: [] };
  const { state, emit, tick } = context;
  const say = messages[context.locale.language].undo;
  const present = state.people.zones.get(person);
  if (!present || !isSameWhereabouts(present, zone.after))
    return { facts: [], lines: [say.zoneChangedSince()] };

  const locale = { ...context.locale, zone: zoneAt(itineraryFrom(zone.before), tick.now) };
  return {
    facts: [emit('zone.changed', { person, whereabouts: zone.before })],
    lines: [say.zone(), describeZone(locale)],
    context: { ...context, locale },
  };
}

function confirmation({ state, locale }: ApprovalView, action: Undo): string[] {
  const say = messages[locale.language].confirmation;
  const { items = [], zone } = changeNamed(state, action) ?? {};
  const reminders = [...items]
    .filter(([, { act }]) => act !== 'zone')
    .map(([commitmentId, { act, before }]) => {
      const { description = '' } = before ?? state.commitments.all.get(commitmentId) ?? {};
      return say.undone({ act, what: quoted(shorten(description)) });
    });
  return [say.undo(), ...reminders, ...(zone ? [say.undone({ act: 'zone', what: '' })] : [])];
}
