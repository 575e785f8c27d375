import { addReservation, dateOf, fits, reserve, type Reservations } from '@onduty/budgets';
import {
  following,
  worstCase,
  type Budget,
  type Spend,
  type Employee,
  type Tick,
  type JobResult,
} from '@onduty/kernel';
import { canSee, isStranger, strangerIn } from '@onduty/people';
import { withOutsideText } from '../turns/outside-text.js';
import type { Reading, Trigger } from '../turns/trigger.js';
import { promptFor } from './prompt.js';
import { withoutModel } from './conclude.js';
import { mostOfTurn } from './lookups.js';
import type { ModelTurn } from './think.js';
import { lookupsFor } from '../lookup-table.js';

/** Commits what the rules decided, and reserves a model turn for what they left. */
export function begin(
  state: Employee,
  { events, trigger: unmarked }: Reading,
  reservations: Reservations,
  tick: Tick,
): JobResult<ModelTurn> {
  const { model } = state.config;
  if (!unmarked || !model) return { events };

  const trigger = withOutsideText(state, asSeenByOwner(state, unmarked, tick.now), tick.now);
  const prompt = promptFor(state, trigger, tick.now);
  const least = worstCase(model, prompt);
  const { budget = {} } = trigger.review ?? {};
  if (!fits(least, budget)) {
    const why = { excuse: 'modelFailed', limit: 'task_budget' } as const;
    return { events: [...events, withoutModel(trigger, trigger.cause, tick, why)] };
  }
  const most = within(budget, least, mostOfTurn(model, prompt, lookupsFor(state)));
  const { speaker, address } = trigger.turn;
  const stranger = strangerIn(state.config, { recipient: speaker, address });
  const paced = trigger.kind === 'follow_up' || trigger.kind === 'news';
  const reservation = reserve(state, { least, most, stranger, paced }, reservations, tick.now);

  switch (reservation.kind) {
    case 'refused': {
      const why = { excuse: 'modelFailed', limit: reservation.limit } as const;
      return { events: [...events, withoutModel(trigger, trigger.cause, tick, why)] };
    }
    case 'wait':
      // A reminder waits for nobody's budget.
      if (trigger.kind !== 'reminder') return { events };
      return {
        events: [withoutModel(trigger, trigger.cause, tick, { excuse: 'modelFailed' })],
      };
    case 'granted': {
      const { reserved } = reservation;
      addReservation(reservations, { reserved, stranger });
      const started = following(trigger.cause, tick)('turn.started', {
        inputs: trigger.settled.inputs,
        day: dateOf(state, tick.now),
        reserved,
        paced,
        stranger,
      });
      return { events: [...events, started], effect: { started, trigger, model, prompt } };
    }
  }
}

/** A turn that nobody wrote for is still somebody's own, and they may have left its group since. */
function asSeenByOwner(state: Employee, trigger: Trigger, now: number): Trigger {
  const { kind, turn } = trigger;
  const { address, speaker } = turn;
  if (kind === 'message' || !address.group || isStranger(state.config, speaker.person))
    return trigger;
  const isThere = canSee(state, { person: speaker.person }, { people: [], address }, now);
  return isThere ? trigger : { ...trigger, turn: { ...turn, viaToken: true } };
}

/** Half of what a request has left, since a turn that is lost is charged all that it reserved. */
function within({ tokens = Infinity, money = Infinity }: Budget, least: Spend, most: Spend): Spend {
  return {
    tokens: Math.min(most.tokens, Math.max(least.tokens, Math.floor(tokens / 2))),
    money: Math.min(most.money, Math.max(least.money, money / 2)),
  };
}
