import { tailOf, type Line } from '@onduty/conversations';
import { join } from '@onduty/i18n';
import type { Address, Employee } from '@onduty/kernel';
import { clip, shorten } from '@onduty/text';
import { hasEnded } from './events.js';
import { messages } from './messages/index.js';
import { hasSession } from './sessions.js';
import { tasksNamed, type Task } from './state.js';

const PROGRESS_CHARACTERS = 200;

/** The message in which the employee took work on, as it should read while the work is open. */
export interface Progress {
  line: Line;
  address: Address;
  text: string;
}

/** For the open work of coding agents. It is never a message of its own, so it wakes nobody. */
export function progressOf(state: Employee): Progress[] {
  const byLine = new Map<Line, Progress>();
  for (const task of state.tasks.open) {
    if (!hasSession(state, task) || hasEnded(task.status) || !task.attempt) continue;
    const root = state.tasks.all.get(task.parentId ?? '') ?? task;
    const line = acceptanceOf(state, root);
    if (!line) continue;
    const text = `${byLine.get(line)?.text ?? line.text}\n${standingOf(task)}`;
    byLine.set(line, { line, address: root.requester.address, text });
  }
  return [...byLine.values()];
}

/** One that was split cannot be changed as a whole, and one with buttons would lose them. */
function acceptanceOf(state: Employee, task: Task): Line | undefined {
  const { tasks, approvals } = state;
  const { address, recipient } = task.requester;
  const pieces = [task, ...tasksNamed(tasks, task.childIds)];
  const executors = [...new Set(pieces.flatMap(({ executor }) => executor ?? []))];
  const accepted = messages[recipient.language].accepted({
    executors: join(executors, 'comma', recipient.language),
    what: shorten(task.title),
  });
  const line = tailOf(state, address).find(
    ({ person, at, text }) => !person && at >= task.createdAt && text.includes(accepted),
  );
  if (!line || line.pieceIds) return undefined;
  return [...approvals.pending].some(({ code }) => line.text.includes(code)) ? undefined : line;
}

function standingOf({ status, attempt, executor = '', requester }: Task): string {
  const say = messages[requester.recipient.language];
  const latest = attempt?.phase === 'running' ? attempt.progress.at(-1)?.text : undefined;
  // In a code span, an agent's words cannot become a link.
  const words = latest && `\`${clip(latest.replace(/[\s`]+/g, ' ').trim(), PROGRESS_CHARACTERS)}\``;
  return `⏳ ${executor}: ${words ?? say.statuses[status]()}`;
}
