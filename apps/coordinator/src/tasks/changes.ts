import type { LogEvent, TaskChange } from '@onduty/events';
import { approversOfTask, canBeSteered, isSameConversation, leavesOf } from '@onduty/policy';
import { tasksNamed, type Task } from '@onduty/state';
import { AWAITED_NOTICE, tell, underTrace, type Consequence, type Scene } from '../scene.js';
import { shorten, wordsFor } from '../words/words.js';
import { endAttempt, finish, move, resultOf } from './moves.js';
import { afterResult } from './results.js';

/** `asked` is where the change was asked for. What it writes into the task is worded for its requester. */
export function changeTask(asked: Scene, task: Task, change: TaskChange): Consequence {
  const scene = {
    ...underTrace(asked, task.cause),
    words: wordsFor(task.requester.recipient, asked.moment.now),
  };
  const { state, emit } = scene;
  const { moves } = scene.words;
  const say = asked.words.task;
  const title = shorten(task.title);
  const note = ({ taskId }: Task, words: string) => emit('task.noted', { taskId, note: words });

  switch (change.kind) {
    case 'status':
      return { facts: [], lines: statusLines(asked, task) };
    case 'cancel': {
      const reason = change.reason ?? scene.words.task.reasons.calledOff;
      const facts = [...new Set([...leavesOf(state, task), task])].flatMap((one) =>
        callOff(scene, one, reason),
      );
      // Where the conclusion is about to say so, that is the one answer.
      const concludesHere =
        task.commitmentId && isSameConversation(task.requester.address, asked.party.address);
      return { facts, lines: concludesHere ? [] : [say.cancelled(title)] };
    }
    case 'steer': {
      const facts = leavesOf(state, task)
        .filter(canBeSteered)
        .flatMap((leaf) => [...restart(scene, leaf), note(leaf, change.words)]);
      return { facts, lines: [say.steered(title)] };
    }
    case 'answer': {
      const exchange = scene.words.task.exchange(shorten(task.reason), change.words);
      const mayApprove = approversOfTask(state, task).some((person) => person === asked.actor);
      const unapproved = (task.level === 'L3' && !mayApprove) || undefined;
      const noted = emit('task.noted', { taskId: task.taskId, note: exchange, unapproved });
      return {
        facts: [noted, move(scene, task, 'planned', moves.answered)],
        lines: [say.resumed(title)],
      };
    }
    case 'retry':
      return { facts: retry(scene, task), lines: [say.retrying(title)] };
    case 'confirm':
      return {
        facts: [move(scene, task, 'completed', moves.ended(scene.words.task.reasons.confirmed))],
        lines: [],
      };
    case 'nudge':
      return { facts: [note(task, change.words)], lines: [] };
    case 'escalate': {
      const worry = tell(scene, task.requester, AWAITED_NOTICE, (words) =>
        words.task.worry(title, change.words),
      );
      return { facts: task.quiet ? [] : [worry], lines: [] };
    }
  }
}

/** A subtask whose result came just before the word did is done, and is reported so. */
function callOff(scene: Scene, task: Task, reason: string): LogEvent[] {
  const { attempt } = task;
  return attempt?.result?.status === 'completed'
    ? afterResult(scene, task, attempt, attempt.result)
    : finish(scene, task, 'cancelled', reason);
}

/** An attempt under way has not heard the new words, so it starts again. That uses up no try. */
function restart(scene: Scene, task: Task): LogEvent[] {
  if (task.attempt?.phase !== 'running') return [];
  return [...endAttempt(scene, task), move(scene, task, 'planned', scene.words.moves.steered)];
}

/** Giving up on a running attempt counts as a try, so that retries cannot go on for ever. */
function retry(scene: Scene, task: Task): LogEvent[] {
  const { reasons } = scene.words.task;
  if (task.attempt?.phase === 'running')
    return endAttempt(scene, task, resultOf('failed', reasons.givenUp));
  return [move(scene, task, 'planned', scene.words.moves.retrying(reasons.askedAgain))];
}

function statusLines({ state, words }: Scene, task: Task): string[] {
  const lineOf = ({ status, reason, nextStep, attempt }: Task) => {
    const progress = attempt?.phase === 'running' ? attempt.progress.at(-1)?.text : undefined;
    return words.task.standing(words.task.statuses[status], shorten(progress ?? reason), nextStep);
  };
  const parts = tasksNamed(state.tasks, task.childIds).map(
    (part) => `- ${part.executor ?? ''}: ${lineOf(part)}`,
  );
  return [`${shorten(task.title)}: ${lineOf(task)}`, ...parts];
}
