import type { Conclusion, TaskStatus } from '@onduty/events';

/** Why a task has moved, and what comes next as the person would see it. */
export interface Step {
  reason: string;
  nextStep: string;
}

export interface TaskPhrases {
  task: {
    accepted(executors: string[], what: string): string;
    waitsForResume: string;
    question(what: string, question: string): string;
    stillWaiting(what: string, question: string): string;
    outcomeUnknown(what: string, why: string): string;
    exchange(question: string, answer: string): string;
    resumed(what: string): string;
    steered(what: string): string;
    retrying(what: string): string;
    cancelled(what: string): string;
    worry(what: string, words: string): string;
    standing(status: string, reason: string, nextStep: string): string;
    statuses: Record<TaskStatus, string>;
    heading: Record<Conclusion['status'], (what: string, by?: string) => string>;
    evidence(names: string[]): string;
    moreInTheApi(count: number): string;
    disagree(name: string, answers: string[]): string;
    earlierTry(why: string): string;
    rolledBack(how: string): string;
    cutOff: string;
    stoppedPartWay: string;
    notRolledBack: string;
    reasons: {
      deadline: string;
      timedOut: string;
      lost: string;
      budget: string;
      policy: string;
      notApproved: string;
      wantedToWrite: string;
      calledOff: string;
      confirmed: string;
      givenUp: string;
      askedAgain: string;
      unclaimed(pool: string): string;
      unreachable(person: string): string;
      unanswered(question: string): string;
      dependency(what: string): string;
      rollbackFailed(why: string): string;
      fellShort(note: string, summary: string): string;
      tally(done: number, all: number): string;
      declined(person: string): string;
      colleagueDone(person: string): string;
    };
  };
  moves: Record<
    | 'clarified'
    | 'planned'
    | 'handedOut'
    | 'supervising'
    | 'needsApproval'
    | 'approved'
    | 'answered'
    | 'steered'
    | 'paused'
    | 'heardAtLast',
    Step
  > &
    Record<
      'offered' | 'running' | 'blocked' | 'unknown' | 'retrying' | 'rollingBack' | 'ended',
      (detail: string) => Step
    >;
}
