import { join } from '@onduty/i18n';
import { getOrAdd, type Employee, type Locale } from '@onduty/kernel';
import { nameOf } from '@onduty/people';
import { clip, shorten } from '@onduty/text';
import { hasEnded, type Conclusion } from '../events.js';
import { messages } from '../messages/index.js';
import { endOf, standingAmong, stepsOf } from '../review/steps.js';
import { hasSession, sessionOf } from '../sessions.js';
import { needsRollback, unstoppedOf, type Task } from '../state.js';
import { failuresOf, workResultOf } from './tries.js';

const CHAT = { answer: 3000, summary: 1500, line: 300, lines: 8 };
/** A project's conclusion must fit one commit. Each subtask's own record has the rest. */
const KEPT = { summary: 2000, artifacts: 60, artifactText: 500, risks: 40, risk: 1000 };

/** All but its `answer` is worked out from the state, so that no model can hide a fact. */
export function conclusionOf(state: Employee, task: Task, locale: Locale): Conclusion {
  const isProject = task.executor === undefined;
  const parts = stepsOf(state.tasks, task);
  const done = reportsAmong(parts);
  const partial =
    isProject &&
    done.length > 0 &&
    done.length < standingAmong(parts).length &&
    task.status !== 'cancelled';
  const named = (part: Task, text: string) =>
    isProject ? `${part.executor ?? ''}: ${text}` : text;
  const say = messages[locale.language];
  const line = (part: Task) =>
    `${say.statuses[part.status]()}, ${named(part, clip(outcomeOf(part), KEPT.summary))}`;
  const ofEach = (linesOf: (part: Task) => string[]) =>
    parts.flatMap((part) => linesOf(part).map((text) => named(part, text)));
  const fitted = (lines: string[]) =>
    isProject ? lines.slice(0, KEPT.risks).map((text) => clip(text, KEPT.risk)) : lines;
  const artifacts = artifactsOf(state, parts);
  const { answer, told = [] } = task.reviews ?? {};
  const untold = task.reportTo?.filter((key) => !told.includes(key)) ?? [];
  const disagreements = disagreementsIn(parts, locale);
  const isUncompared = done.length > 1 && answer === undefined && disagreements.length === 0;

  return {
    status: partial ? 'partial' : statusOf(task),
    owner_agent: task.executor ?? state.id,
    answer,
    route_summary: parts
      .map((part) => `${part.executor ?? ''} (${shorten(part.title)})`)
      .join('; '),
    result_summary: isProject ? parts.map(line).join('\n') : outcomeOf(task),
    artifacts: isProject
      ? artifacts
          .slice(0, KEPT.artifacts)
          .map((one) => ({ ...one, text: clip(one.text, KEPT.artifactText) }))
      : artifacts,
    // Worst first, since chat shows only the first few.
    risk_and_followups: [
      ...ofEach((part) => (mayStillWrite(part) ? [say.stopUnconfirmed()] : [])),
      ...ofEach((part) => leftBehindBy(state, part, locale)),
      ...fitted(disagreements),
      ...(isUncompared ? [say.uncompared()] : []),
      ...(untold.length > 0 ? [say.untold({ names: namesOf(state, untold, locale) })] : []),
      ...ofEach((part) => mishapsOf(part, locale)),
      ...fitted(ofEach(warningsOf)),
    ],
    approval_needed: parts.some(
      ({ approval }) => approval !== undefined && approval.status !== 'approved',
    ),
  };
}

/** The steps in one tree each give the whole patch so far, so the last to end stands for all. */
function artifactsOf(state: Employee, parts: Task[]): Conclusion['artifacts'] {
  const of = (part: Task) => workResultOf(part)?.artifacts ?? [];
  const endedAt = ({ attempts }: Task) => attempts.at(-1)?.endedAt ?? 0;
  const inOrder = parts.toSorted((one, other) => endedAt(one) - endedAt(other));
  return parts.flatMap((part) => {
    const tree = sessionOf(state, part)?.id;
    if (tree === undefined) return of(part);
    const later = inOrder
      .slice(inOrder.indexOf(part) + 1)
      .filter((other) => sessionOf(state, other)?.id === tree)
      .flatMap(of);
    return of(part).filter(({ name }) => !later.some((newer) => newer.name === name));
  });
}

/** The steps that completed, each of which has had its own say on the request. */
export function reportsAmong(steps: Task[]): Task[] {
  return steps.filter((step) => endOf(step) === 'completed');
}

export function namesOf({ config }: Employee, keys: string[], { language }: Locale): string {
  const names = keys.map((key) => nameOf(config, key));
  return join(names, 'comma', language);
}

function statusOf({ status }: Task): Conclusion['status'] {
  return status === 'completed' || status === 'rolled_back' || status === 'cancelled'
    ? status
    : 'failed';
}

/** For work that was undone, why it had to be. How the undoing went is among its mishaps. */
export function outcomeOf(task: Task): string {
  // One that waits for its review has not yet moved to its end.
  const isInReason = hasEnded(task.status) && task.status !== 'rolled_back';
  return (isInReason ? undefined : workResultOf(task)?.summary) ?? task.reason;
}

/** What went wrong on the way, even if it came right in the end. */
function mishapsOf(task: Task, locale: Locale): string[] {
  const earlier = failuresOf(task).filter(({ summary }) => summary !== outcomeOf(task));
  const say = messages[locale.language];
  return [
    ...earlier.map(({ summary }) => say.earlierTry({ why: shorten(summary) })),
    ...(task.status === 'rolled_back' ? [say.rolledBack({ how: shorten(task.reason) })] : []),
  ];
}

/** A worker that is cut off, and not dead, lets a write finish. */
function mayStillWrite(task: Task): boolean {
  const isUnconfirmed = unstoppedOf(task).some(({ deadline }) => deadline > task.movedAt);
  return task.writes && task.status === 'cancelled' && isUnconfirmed;
}

/** What a write that did not run its course may have left for somebody to put right. */
function leftBehindBy(state: Employee, task: Task, locale: Locale): string[] {
  const begun = task.attempts.filter(({ startedAt }) => startedAt > 0);
  const last = begun.at(-1);
  if (!task.writes || !last) return [];
  const say = messages[locale.language];
  if (needsRollback(task) && !last.rollback) return [say.notRolledBack()];
  // A coding agent's pauses are part of its work, which stays where it was.
  if (hasSession(state, task)) return task.status === 'completed' ? [] : [say.workKept()];
  if (begun.some(({ result }) => !result || result.status === 'unknown')) return [say.cutOff()];
  const stoppedPartWay = last.result?.status === 'blocked' || last.result?.status === 'suspended';
  return stoppedPartWay ? [say.stoppedPartWay()] : [];
}

function warningsOf(task: Task): string[] {
  const { risks = [], nextAction } = workResultOf(task) ?? {};
  return nextAction ? [...risks, nextAction] : risks;
}

export function disagreementsIn(parts: Task[], locale: Locale): string[] {
  const answers = new Map<string, { executor: string; value: string }[]>();
  for (const part of reportsAmong(parts)) {
    for (const { name, value } of workResultOf(part)?.findings ?? []) {
      getOrAdd(answers, name, () => []).push({ executor: part.executor ?? '', value });
    }
  }
  return [...answers]
    .filter(([, given]) => new Set(given.map(({ value }) => value.trim().toLowerCase())).size > 1)
    .map(([name, given]) =>
      messages[locale.language].disagree({
        name,
        answers: join(
          given.map(({ executor, value }) => `${executor}: ${value}`),
          'semicolon',
          locale.language,
        ),
      }),
    );
}

export function stepLine(step: Task, { language }: Locale): string {
  const status = messages[language].statuses[endOf(step) ?? step.status]();
  const room = step.parentId === undefined ? CHAT.summary : CHAT.line;
  return `- ${step.executor ?? ''} (${status}): ${clip(outcomeOf(step), room)}`;
}

/** Short enough for chat, where every subtask still has its line. The API has the whole. */
export function conclusionText(
  state: Employee,
  task: Task,
  conclusion: Conclusion,
  locale: Locale,
): string {
  const { status, result_summary: summary, artifacts, risk_and_followups: risks } = conclusion;
  const { answer } = conclusion;
  const say = messages[locale.language];
  const body =
    task.executor === undefined || answer !== undefined
      ? stepsOf(state.tasks, task).map((step) => stepLine(step, locale))
      : [clip(summary, CHAT.summary)];
  const evidence = artifacts.slice(0, CHAT.lines).map(({ name }) => name);
  const leftOut = Math.max(0, risks.length - CHAT.lines);
  return [
    say.heading[status]({
      what: shorten(task.title),
      by: conclusion.owner_agent,
      isByOther: conclusion.owner_agent !== state.id,
    }),
    ...(answer === undefined ? [] : [clip(answer, CHAT.answer), '']),
    ...body,
    ...risks.slice(0, CHAT.lines).map((risk) => `! ${clip(risk, CHAT.line)}`),
    ...(leftOut > 0 ? [say.moreInTheApi({ count: leftOut })] : []),
    ...(evidence.length > 0
      ? [say.evidence({ names: join(evidence, 'comma', locale.language) })]
      : []),
  ].join('\n');
}
