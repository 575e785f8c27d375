import { NO_SPEND, type Action, type Rehearsal, type Spend } from '@onduty/events';
import { judge } from '@onduty/policy';
import { momentOf } from '@onduty/runtime';
import { conversationKey, type Employee, type Received } from '@onduty/state';
import { begin, emptyPurse } from './judgement/begin.js';
import { drive, type Mind } from './judgement/drive.js';
import { readBurst } from './rules/burst.js';

/** What would be decided about a message if the moment it was sent were now. Nothing is committed. */
export async function rehearse(
  current: Employee,
  message: Received,
  mind: Mind,
): Promise<{ rehearsal: Rehearsal; spent: Spend; problems: string[] }> {
  const state = withWaiting(current, message);
  const clock = { ...mind.clock, now: () => Date.parse(message.data.sentAt) };
  const moment = momentOf(clock);
  const { events, effect } = begin(
    state,
    readBurst(state, [message], moment),
    emptyPurse(),
    moment,
  );
  const all = effect
    ? await drive(state, effect, { ...mind, clock }, new AbortController().signal)
    : events;

  const made = all.findLast((event) => event.type === 'decision.made');
  if (!made) throw new Error("the day's budget is reserved by turns under way");
  const { intent, decision, actions } = made.data;
  const { outcome: verdict, rule } = judge(state, made, moment.now);
  const [dueAt = null] = actions.flatMap(dueAtOf);
  return {
    rehearsal: { intent, dueAt, decision, verdict, rule, actions },
    spent: all.find((event) => event.type === 'turn.ended')?.data.spent ?? NO_SPEND,
    problems: all.flatMap((event) =>
      event.type === 'model.called' ? (event.data.problem ?? []) : [],
    ),
  };
}

/** The validator reads a person's own words from the inbox, where a real message would be. */
function withWaiting(state: Employee, message: Received): Employee {
  const lane = { waiting: new Map([[message.id, message]]), unsettled: 0 };
  const lanes = new Map([[conversationKey(message.data.address), lane]]);
  return { ...state, inbox: { ...state.inbox, lanes } };
}

function dueAtOf(action: Action): string[] {
  if (action.type === 'CREATE_COMMITMENT') return [action.dueAt];
  if (action.type !== 'UPDATE_COMMITMENT') return [];
  if (action.change.kind === 'move') return [action.change.dueAt];
  return action.change.kind === 'snooze' ? [action.change.until] : [];
}
