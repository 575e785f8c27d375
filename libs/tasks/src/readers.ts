import { entryOf, type Action, type RuleContext, type Employee } from '@onduty/kernel';
import { isSamePerson } from '@onduty/people';
import { approvalRuleOf, approversOfTask } from './authority/approvers.js';
import { workIn } from './authority/assessment.js';
import { leavesOf } from './state.js';

/** The people who would read a new task or a change of one, beyond whoever approves a new one. */
export function readersOfWork(state: Employee, action: Action, speaker: string): string[] {
  const readers = [...colleaguesDoing(state, action), ...approversOfAnswer(state, action, speaker)];
  return readers.filter((reader) => !isSamePerson(state.config, speaker, reader));
}

/** An answer to approved work is put before its approvers, unless one of them gives it. */
function approversOfAnswer(state: Employee, action: Action, speaker: string): string[] {
  const isAnswer = action.type === 'UPDATE_TASK' && action.change.kind === 'answer';
  const task = isAnswer ? state.tasks.all.get(action.taskId) : undefined;
  if (task?.executor === undefined || approvalRuleOf(state, task) === undefined) return [];
  const approvers = approversOfTask(state, task);
  return approvers.includes(speaker) ? [] : approvers;
}

/** Those who would do it as `human` executors. */
function colleaguesDoing(state: Employee, action: Action): string[] {
  const isSteer = action.type === 'UPDATE_TASK' && action.change.kind === 'steer';
  const steered = isSteer ? state.tasks.all.get(action.taskId) : undefined;
  const work = action.type === 'CREATE_TASK' ? workIn(action) : steered && leavesOf(state, steered);
  return (work ?? []).flatMap(({ executor = '' }) => {
    const runner = entryOf(state.config.executors, executor)?.runner;
    return runner?.kind === 'human' ? runner.person : [];
  });
}

export function readersInTurn({ state, decision }: RuleContext, action: Action): string[] {
  return readersOfWork(state, action, decision.data.turn?.speaker.person ?? '');
}
