import type { EmployeeState } from '@onduty/kernel';
import type { Task } from '@onduty/tasks';
import type { IncidentCause, Remedy } from '../events.js';
import { describeWait, type Finding, type Thresholds } from '../finding.js';
import type { Incident } from '../state.js';

/** This many reports, with no more than two things to say between them, go in circles. */
const REPORTS_IN_A_CIRCLE = 6;
const STEPS_IN_A_CIRCLE = 2;

export type Symptom = Extract<IncidentCause, 'silent' | 'repeating' | 'drifting'>;

/** Silence is left to the task's deadline. The other two spend money while they last. */
const LADDERS: Record<Symptom, Remedy[]> = {
  silent: ['nudge', 'retry', 'escalate'],
  repeating: ['nudge', 'retry', 'escalate', 'cancel'],
  drifting: ['nudge', 'escalate', 'cancel'],
};

export function isSymptom(cause: IncidentCause): cause is Symptom {
  return cause in LADDERS;
}

/** A colleague is chased by timers, and another employee's task is watched where it runs. */
export function isWithWorker({ attempt }: Task): boolean {
  return attempt?.phase === 'running' && attempt.pool !== undefined;
}

export function ailingTasks(state: EmployeeState, now: number, thresholds: Thresholds): Finding[] {
  return [...state.tasks.live].flatMap((task) =>
    symptomsOf(state, task, now, thresholds).map(({ cause, sign }) => ({
      ledger: state.id,
      cause,
      subject: task.taskId,
      summary: `${state.id}'s task ${task.taskId} ${sign}.`,
      trace: task.cause,
    })),
  );
}

function symptomsOf(state: EmployeeState, task: Task, now: number, { silenceMs }: Thresholds) {
  const symptoms: { cause: Symptom; sign: string }[] = [];
  const { attempt } = task;
  if (!attempt || !isWithWorker(task) || state.governance.paused) return symptoms;

  const activeAt = attempt.progress.at(-1)?.at ?? attempt.startedAt;
  if (now - activeAt >= silenceMs) {
    const sign = `has reported no progress for ${describeWait(activeAt, now)}`;
    symptoms.push({ cause: 'silent', sign });
  } else if (goesInCircles(attempt.progress)) {
    symptoms.push({ cause: 'repeating', sign: 'keeps reporting the same steps' });
  }
  if (state.incidents.supervisions.get(task.taskId)?.drift?.attempt === attempt.number) {
    symptoms.push({ cause: 'drifting', sign: 'has left its goal, in the view of the model' });
  }
  return symptoms;
}

function goesInCircles(progress: { text: string }[]): boolean {
  const latest = progress.slice(-REPORTS_IN_A_CIRCLE).map(({ text }) => text.trim());
  return latest.length === REPORTS_IN_A_CIRCLE && new Set(latest).size <= STEPS_IN_A_CIRCLE;
}

/** A pause or a fresh attempt is no recovery, or each would end one incident and open another. */
export function isUnproven(
  { tasks, governance }: EmployeeState,
  { cause, subject }: Incident,
): boolean {
  const task = tasks.all.get(subject);
  if (!task || !tasks.open.has(task)) return false;
  if (governance.paused) return true;
  if (cause === 'drifting') return false;
  if (task.status === 'blocked' || task.status === 'need_confirmation') return false;
  const progress = task.attempt?.phase === 'running' ? task.attempt.progress : [];
  const steps = new Set(progress.map(({ text }) => text.trim()));
  return steps.size <= (cause === 'silent' ? 0 : STEPS_IN_A_CIRCLE);
}

/** For an incident whose symptom shows now. Each remedy is tried once in a task's life. */
export function nextRemedy(
  state: EmployeeState,
  incident: Incident,
  now: number,
  { silenceMs }: Thresholds,
): Remedy | undefined {
  const { cause, subject, actedAt, openedAt, acknowledgedAt } = incident;
  const task = state.tasks.all.get(subject);
  if (!task || !isSymptom(cause) || acknowledgedAt !== undefined) return undefined;

  const { remedies = [], drift } = state.incidents.supervisions.get(subject) ?? {};
  const remedy = LADDERS[cause].find((step) => !remedies.includes(step) && suits(step, task));
  if (remedy === 'nudge') return remedy;

  const since = actedAt ?? openedAt;
  // One opinion of a model's is good for one step.
  const isConfirmed = cause !== 'drifting' || (drift !== undefined && drift.at > since);
  return isConfirmed && now - since >= silenceMs ? remedy : undefined;
}

function suits(remedy: Remedy, { writes, attempts }: Task): boolean {
  if (remedy === 'nudge' || remedy === 'escalate') return true;
  // Cutting off work that writes would leave its outcome unknown, so that is for a person to do.
  if (writes) return false;
  // Once a fresh start has failed to help, another would only use up the last try.
  return remedy === 'cancel' || attempts.every(({ result }) => result?.status !== 'failed');
}
