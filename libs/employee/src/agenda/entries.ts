import { partiesToApproval, waitingFor, type Approval } from '@onduty/approvals';
import type { Employee, Tick, Turn } from '@onduty/kernel';
import { MAX_LISTED } from '@onduty/language';
import { canSee, isSamePerson, scopeOfParty, viewerOfTurn } from '@onduty/people';
import { commitmentsVisible, remindersOnAgenda, situationOf } from '@onduty/reminders';
import { meetingsKnown } from '@onduty/routines';
import { hasEnded, hasQuestion } from '@onduty/tasks';
import type { Period } from '@onduty/time';

/** What a person has ahead and what waits for them, as far as this turn's readers can see it. */
export function agendaOf(state: Employee, turn: Turn, period: Period, tick: Tick) {
  const { now } = tick;
  const { person, language } = turn.speaker;
  const viewer = viewerOfTurn(turn);
  const visible = new Set(commitmentsVisible(state, viewer, now).map(({ id }) => id));
  const situation = situationOf(state, turn.address, turn.speaker, tick);
  const reminders = remindersOnAgenda(situation, period, language).filter(({ id }) =>
    visible.has(id),
  );

  const meetings = meetingsKnown(state, turn, now).filter(
    ({ startsAt, endsAt }) => Date.parse(startsAt) < period.to && Date.parse(endsAt) > period.from,
  );
  const own = [...state.tasks.open].filter(
    ({ requester, status }) =>
      !hasEnded(status) &&
      isSamePerson(state.config, person, requester.recipient.person) &&
      canSee(state, viewer, scopeOfParty(requester), now),
  );
  const isVisible = (approval: Approval) =>
    canSee(
      state,
      viewer,
      { people: partiesToApproval(approval), address: approval.requester?.address },
      now,
    );

  return {
    ahead: reminders.filter(({ isWaiting }) => !isWaiting),
    unanswered: reminders.filter(({ isWaiting }) => isWaiting),
    meetings,
    work: own.filter((task) => task.parentId === undefined && !hasQuestion(task)),
    questions: own.filter(hasQuestion),
    approvals: waitingFor(state, person).filter(isVisible),
  };
}

export type Agenda = ReturnType<typeof agendaOf>;

/** The reminders that get a number, by which the next message may name them. */
export function numbered({ ahead, unanswered }: Agenda): string[] {
  return [...ahead, ...unanswered].slice(0, MAX_LISTED).map(({ id }) => id);
}
