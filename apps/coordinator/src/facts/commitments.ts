import {
  following,
  type ActionOf,
  type Chase,
  type CommitmentChange,
  type LogEvent,
} from '@onduty/events';
import { directParty, isSamePerson } from '@onduty/policy';
import { carrierOf, type Commitment } from '@onduty/state';
import {
  AWAITED_NOTICE,
  setTimer,
  tell,
  together,
  undelivered,
  withdraw,
  type Consequence,
  type Scene,
} from '../scene.js';
import { resultOfColleague } from '../tasks/colleagues.js';
import { nameOf, shorten, type Words } from '../words/words.js';
import { chaseInterval } from './reminders.js';

/** The confirmation is worded from the fact, so it cannot say one time while another is kept. */
export function createReminder(scene: Scene, action: ActionOf<'CREATE_COMMITMENT'>): Consequence {
  const { state, emit, moment, party, words } = scene;
  const { commitmentId, description, dueAt, recurrence, chase, sourceEventId } = action;
  const colleague =
    action.colleague === undefined ? undefined : directParty(state, action.colleague);
  const { recipient: owner, address } = colleague ?? party;
  const made = emit('commitment.made', {
    commitmentId,
    kind: colleague ? 'relay' : 'reminder',
    description,
    owner,
    address,
    dueAt,
    recurrence,
    chase,
    sourceEventId,
    requester: colleague && party,
  });
  const timer = setTimer(following(made, moment), commitmentId, 'due', Date.parse(dueAt));

  const [when, what] = [words.when(made.data), shorten(description)];
  const promise = colleague
    ? words.relay.made(nameOf(owner), when, what)
    : words.reminder.made(when, what);
  return { facts: [made, timer], lines: chase ? [promise, willChase(words, chase)] : [promise] };
}

export function updateCommitment(
  scene: Scene,
  commitment: Commitment,
  change: CommitmentChange,
): Consequence {
  const { state, emit, words } = scene;
  const asResult = resultOfColleague(scene, commitment, change);
  if (asResult) return asResult;
  const changed = applyChange(scene, commitment, change);
  const reported = reportBack(scene, commitment, change);
  if (change.kind === 'chase' || change.kind === 'answer') return together([changed, reported]);

  const outdated = undelivered(state, commitment);
  const onItsWay = outdated.some((message) => carrierOf(state.outbox, message).phase === 'sending');
  return together([
    { facts: withdraw(emit, outdated), lines: [] },
    changed,
    chaseAlongside(scene, commitment, 'chase' in change ? change.chase : undefined),
    reported,
    { facts: [], lines: onItsWay ? [words.reminder.tooLate] : [] },
  ]);
}

function applyChange(scene: Scene, commitment: Commitment, change: CommitmentChange): Consequence {
  const { emit, moment, words } = scene;
  const { id: commitmentId, recurrence, requester } = commitment;
  const what = shorten(commitment.description);
  const said = (line: string, ...facts: LogEvent[]) => ({ facts, lines: [line] });

  switch (change.kind) {
    case 'move': {
      const { dueAt } = change;
      const moved = emit('commitment.moved', {
        commitmentId,
        dueAt,
        recurrence: change.recurrence,
      });
      const timer = setTimer(following(moved, moment), commitmentId, 'due', Date.parse(dueAt));
      const when = words.when(moved.data);
      const forAnother = requester && !isOwner(scene, commitment);
      const line = forAnother
        ? words.relay.made(nameOf(commitment.owner), when, what)
        : words.reminder.moved(when, what);
      return said(line, moved, timer);
    }
    case 'snooze': {
      const snoozed = emit('commitment.snoozed', { commitmentId, until: change.until });
      const until = Date.parse(snoozed.data.until);
      const timer = setTimer(
        following(snoozed, moment),
        commitmentId,
        recurrence ? 'snooze' : 'due',
        until,
      );
      return said(words.reminder.snoozed(words.at(until), what), snoozed, timer);
    }
    case 'chase': {
      const firstAt = moment.now + chaseInterval(change.chase);
      const timers = commitment.unconfirmed ? [setTimer(emit, commitmentId, 'chase', firstAt)] : [];
      return together([
        chaseAlongside(scene, commitment, change.chase),
        { facts: timers, lines: [] },
      ]);
    }
    case 'acknowledge': {
      const line = recurrence
        ? words.reminder.doneForNow(what, words.at(commitment.dueAt))
        : words.reminder.done(what);
      return said(line, emit('commitment.acknowledged', { commitmentId }));
    }
    case 'cancel':
      return said(words.reminder.cancelled(what), emit('commitment.cancelled', { commitmentId }));
    case 'answer':
      return { facts: [emit('commitment.answered', { commitmentId })], lines: [] };
  }
}

/** A chase that comes with a new time needs no timer: it starts when that time comes. */
function chaseAlongside({ emit, words }: Scene, { id }: Commitment, chase?: Chase): Consequence {
  if (!chase) return { facts: [], lines: [] };
  return {
    facts: [emit('commitment.chase_set', { commitmentId: id, chase })],
    lines: [willChase(words, chase)],
  };
}

function willChase(words: Words, chase: Chase): string {
  return words.reminder.willChase(words.lasting(chaseInterval(chase)));
}

function isOwner({ state, actor }: Scene, { owner }: Commitment): boolean {
  return isSamePerson(state.config, actor, owner.person);
}

/** Tells the person who asked for a relay what their colleague did about it. */
function reportBack(scene: Scene, commitment: Commitment, change: CommitmentChange): Consequence {
  const { requester } = commitment;
  if (!requester || !isOwner(scene, commitment) || change.kind === 'chase') {
    return { facts: [], lines: [] };
  }
  const [colleague, what] = [nameOf(commitment.owner), shorten(commitment.description)];
  // Their own words were said in private, so a group does not get them if it can be helped.
  const inPrivate = change.kind === 'answer' && requester.address.group;
  const audience =
    (inPrivate ? directParty(scene.state, requester.recipient.person) : undefined) ?? requester;
  const report = tell(scene, audience, AWAITED_NOTICE, ({ relay, at, when }) => {
    switch (change.kind) {
      case 'acknowledge':
        return relay.confirmed(colleague, what);
      case 'cancel':
        return relay.declined(colleague, what);
      case 'move':
        return relay.putOff(colleague, when(change), what);
      case 'snooze':
        return relay.putOff(colleague, at(Date.parse(change.until)), what);
      case 'answer':
        return relay.answered(colleague, what, change.words);
    }
  });
  return { facts: [report], lines: [scene.words.relay.passedOn(nameOf(requester.recipient))] };
}
