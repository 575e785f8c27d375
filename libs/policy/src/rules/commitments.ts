import { identitiesOf, personOf, type ActionOf } from '@onduty/events';
import { bearsOn, isQuotedFrom } from '@onduty/speech';
import {
  conversationKey,
  countOpen,
  partiesTo,
  type Commitment,
  type Employee,
  type Line,
} from '@onduty/state';
import { directParty, isSamePerson } from '../people.js';
import { allow, ask, oversees, refuse, type Case, type Decision, type Ruling } from '../ruling.js';
import { approversFor } from './approvers.js';
import { dishonestyIn } from './messages.js';

export const MAX_OPEN_REMINDERS = 1000;
const MIN_FOLLOW_UP_MS = 10 * 60_000;
const MAX_FOLLOW_UP_CHAIN = 3;

type Create = ActionOf<'CREATE_COMMITMENT'>;

export function ruleOnCreate(matter: Case, action: Create): Ruling {
  const { state, decision, authority } = matter;
  const { person, attended } = authority;
  if (!decision.data.turn || person === undefined) return refuse('needs-a-person');
  if (state.commitments.all.has(action.commitmentId)) return refuse('changed-twice');
  if (openAfter(matter, person) > MAX_OPEN_REMINDERS) return refuse('too-many-reminders');

  if (action.promise) return ruleOnPromise(matter, action);
  if (!attended) return refuse('unattended');
  return action.colleague === undefined
    ? allow('own-request')
    : ruleOnRelay(matter, action, action.colleague);
}

function openAfter({ state, decision }: Case, person: string): number {
  let open = countOpen(state.commitments, identitiesOf(state.config, person));
  for (const action of decision.data.actions) {
    if (action.type === 'CREATE_COMMITMENT') open += 1;
    if (action.type !== 'UPDATE_COMMITMENT' || action.change.kind !== 'cancel') continue;
    if (state.commitments.all.get(action.commitmentId)?.status !== 'overdue') open -= 1;
  }
  return open;
}

function ruleOnPromise({ state, decision, authority }: Case, action: Create): Ruling {
  if (action.recurrence ?? action.chase ?? action.colleague)
    return refuse('no-repeating-follow-up');
  if (authority.attended) return allow('own-follow-up');

  // Two for one would multiply, whatever the cap on their depth.
  const made = decision.data.actions.filter(({ type }) => type === 'CREATE_COMMITMENT');
  if (made.length > 1) return refuse('no-repeating-follow-up');
  if (Date.parse(action.dueAt) - Date.parse(decision.at) < MIN_FOLLOW_UP_MS) {
    return refuse('follow-up-too-soon');
  }
  const depth = followUpDepth(state, decision);
  return depth > MAX_FOLLOW_UP_CHAIN ? refuse('follow-up-chain') : allow('own-follow-up');
}

/** How many of the employee's own follow-ups lead up to one that this decision makes. */
export function followUpDepth(state: Employee, decision: Decision): number {
  const depths = commitmentsWoken(state, decision).map(({ depth }) => depth + 1);
  return Math.max(0, ...depths);
}

export function commitmentsWoken(state: Employee, { data }: Decision): Commitment[] {
  return data.actions.flatMap((action) => {
    const timer = action.type === 'FOLLOW_UP' ? state.timers.all.get(action.timerId) : undefined;
    return (timer && state.commitments.all.get(timer.subjectId)) ?? [];
  });
}

/** A colleague may be chased by another colleague, in that one's own words. */
function ruleOnRelay(matter: Case, action: Create, colleague: string): Ruling {
  const { state, decision, authority } = matter;
  if (!directParty(state, colleague)) return refuse('unknown-destination');
  const listed = authority.person !== undefined && personOf(state.config, authority.person);
  const ownWords =
    decision.data.by !== 'model' || isQuotedFrom(action.description, wordsOf(matter));
  return listed && ownWords ? allow('own-words') : ask('other-destination', approversFor(matter));
}

/** What the person has lately written here, whether or not the fold has taken it in yet. */
function wordsOf({ state, decision, authority }: Case): string {
  const { turn, inputs } = decision.data;
  const key = turn ? conversationKey(turn.address) : '';
  const earlier = state.conversations.get(key)?.tail ?? [];
  const waiting = inputs.flatMap((id) => state.inbox.lanes.get(key)?.waiting.get(id)?.data ?? []);
  return [...earlier.filter(({ person }) => person === authority.person), ...waiting]
    .map(({ text }) => text)
    .join('\n');
}

export function ruleOnUpdate(matter: Case, action: ActionOf<'UPDATE_COMMITMENT'>): Ruling {
  const { state, authority } = matter;
  if (!authority.attended) return refuse(authority.person ? 'unattended' : 'needs-a-person');
  const commitment = state.commitments.all.get(action.commitmentId);
  if (!commitment) return refuse('commitment-ended');

  const is = (person: string) => isSamePerson(state.config, authority.person, person);
  const { kind } = action.change;
  if (kind === 'answer') {
    return commitment.requester && is(commitment.owner.person)
      ? allow('own-item')
      : refuse('not-the-owner');
  }
  // What belongs to a task ends with it, unless the colleague who was asked answers.
  const askedOfThem = commitment.kind === 'relay' && is(commitment.owner.person);
  if (commitment.taskId !== undefined && !askedOfThem) return refuse('not-permitted');
  if (commitment.kind === 'promise' && kind !== 'cancel') return refuse('not-permitted');
  if (partiesTo(commitment).some(is)) return allow('own-item');
  return oversees(matter) ? allow('manager') : refuse('not-the-owner');
}

export function ruleOnFollowUp(matter: Case, action: ActionOf<'FOLLOW_UP'>): Ruling {
  const { state, decision } = matter;
  if (decision.origin.kind !== 'timer' || !hasFired(state, action.timerId)) {
    return refuse('timer-superseded');
  }
  const { reword, drop } = action;
  const subject = state.commitments.all.get(state.timers.all.get(action.timerId)?.subjectId ?? '');
  if (drop && !ownerHasSpoken(state, action.timerId)) return refuse('cannot-drop');
  const strays = reword !== undefined && !isQuotedFrom(subject?.description ?? '', reword);
  if (strays && !ownerHasSpoken(state, action.timerId)) return refuse('off-the-point');
  const dishonesty = reword && dishonestyIn(matter, reword, { promises: false, claimsDone: false });
  return dishonesty ? refuse(dishonesty) : allow('own-timer');
}

/** False too when its subject was moved or ended after the firing. */
export function hasFired({ timers }: Employee, timerId: string): boolean {
  return timers.all.has(timerId) && !timers.unfired.positions.has(timerId);
}

/** Only its owner's own words can bring a note that does not quote a reminder, or cost it its life. */
function ownerHasSpoken(state: Employee, timerId: string): boolean {
  const timer = state.timers.all.get(timerId);
  const commitment = timer?.purpose === 'due' && state.commitments.all.get(timer.subjectId);
  if (!commitment || commitment.kind !== 'reminder') return false;
  return remarksOn(state, commitment).some(({ person }) => person === commitment.owner.person);
}

/** What people have said in its conversation since it was scheduled that bears on it. */
export function remarksOn(state: Employee, commitment: Commitment): Line[] {
  const tail = state.conversations.get(conversationKey(commitment.address))?.tail ?? [];
  return tail.filter(
    ({ person, routine, at, text }) =>
      person !== undefined &&
      !routine &&
      at > commitment.scheduledAt &&
      bearsOn(text, commitment.description),
  );
}
