import { firstThatFit, shareOut, type Employee, type Locale } from '@onduty/kernel';
import { clip } from '@onduty/text';
import { disagreementsIn, outcomeOf } from '../lifecycle/conclusion.js';
import { workResultOf } from '../lifecycle/tries.js';
import type { Task } from '../state.js';
import { roundsLeft } from './limits.js';
import { endOf, stepsOf } from './steps.js';

const CHARACTERS = { goal: 2000, goals: 2000, results: 9000, lists: 6000, notes: 2000 };

/** A request and its results, as the model that reviews it is shown them. */
export function summaryForReview(state: Employee, request: Task, locale: Locale) {
  const steps = stepsOf(state.tasks, request);
  const goals = shareOut(
    steps.map(({ title, goal }) => (goal === title ? '' : goal)),
    CHARACTERS.goals,
  );
  const results = shareOut(
    steps.map((step) => (endOf(step) ? outcomeOf(step) : '')),
    CHARACTERS.results,
  );
  const room = CHARACTERS.lists / steps.length / 3;
  const some = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

  return {
    id: request.taskId,
    title: request.title,
    goal: clip(request.goal, CHARACTERS.goal),
    done_when: request.definitionOfDone,
    constraints: some(firstThatFit(request.briefing?.constraints ?? [], CHARACTERS.notes)),
    report_to: request.reportTo,
    notes: some(shareOut(request.notes, CHARACTERS.notes)),
    rounds_left: roundsLeft(state, request, locale.now),
    steps: steps.map((step, index) => {
      const result = endOf(step) && workResultOf(step);
      const { risks = [], findings = [], artifacts = [], nextAction } = result ?? {};
      return {
        id: step.taskId,
        title: step.title,
        goal: goals[index] || undefined,
        executor: step.executor,
        operations: step.operations,
        depends_on: some(step.dependsOn),
        replaces: step.replaces,
        status: endOf(step) ?? step.status,
        result: results[index] || undefined,
        next_action: nextAction && clip(nextAction, room),
        risks: some(shareOut(risks, room)),
        findings: some(firstThatFit(findings, room)),
        artifacts: some(artifacts.slice(0, 5).map(({ name }) => name)),
      };
    }),
    disagreements: some(firstThatFit(disagreementsIn(steps, locale), CHARACTERS.notes)),
  };
}

export type RequestSummary = ReturnType<typeof summaryForReview>;
