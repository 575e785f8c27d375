import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import {
  freeText,
  isSameConversation,
  localeOf,
  underTrace,
  type ActionContext,
  type ActionResult,
  type LogEvent,
} from '@onduty/kernel';
import { shorten } from '@onduty/text';
import { z } from 'zod';
import { approvalRuleOf, approversOfTask, canBeSteered } from '../authority/approvers.js';
import { messages } from '../messages/index.js';
import { leavesOf, tasksNamed, unstoppedOf, type Task } from '../state.js';
import { afterResult } from './results.js';
import { endAttempt, finishTask, moveTask, resultOf } from './transitions.js';

export const TaskChange = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('cancel'), reason: freeText.optional() }),
  /** Says where it stands, from its state. */
  z.object({ kind: z.literal('status') }),
  z.object({ kind: z.literal('steer'), words: freeText }),
  /** To the question on which it is blocked. From the colleague who did it, more of their result. */
  z.object({ kind: z.literal('answer'), words: freeText }),
  /** Starts it afresh. For work that writes, only a person can, once its outcome is unknown. */
  z.object({ kind: z.literal('retry') }),
  /** A person has checked that work whose outcome was unknown did happen. */
  z.object({ kind: z.literal('confirm') }),
  /** A word to the running attempt, which goes on. */
  z.object({ kind: z.literal('nudge'), words: freeText }),
  /** Tells the person who asked that something seems wrong. */
  z.object({ kind: z.literal('escalate'), words: freeText }),
]);
export type TaskChange = z.infer<typeof TaskChange>;

/** `asked` is where the change was asked for. What it writes into the task is worded for its requester. */
export function changeTask(asked: ActionContext, task: Task, change: TaskChange): ActionResult {
  const context = {
    ...underTrace(asked, task.cause),
    locale: localeOf(task.requester.recipient, asked.tick.now),
  };
  const { state, emit } = context;
  const say = messages[context.locale.language];
  const reply = messages[asked.locale.language];
  const title = shorten(task.title);
  const note = ({ taskId }: Task, words: string) => emit('task.noted', { taskId, note: words });

  switch (change.kind) {
    case 'status':
      return { facts: [], lines: statusLines(asked, task) };
    case 'cancel': {
      const reason = change.reason ?? say.reasons.calledOff();
      const facts = [...new Set([...leavesOf(state, task), task])].flatMap((one) =>
        callOff(context, one, reason),
      );
      // Where the conclusion is about to say so, that is the one answer.
      const concludesHere =
        task.commitmentId && isSameConversation(task.requester.address, asked.party.address);
      const hasBegun = leavesOf(state, task).some(
        (leaf) => leaf.attempt?.phase === 'running' || unstoppedOf(leaf).length > 0,
      );
      const line = hasBegun ? reply.stopping({ what: title }) : reply.cancelled({ what: title });
      return { facts, lines: concludesHere ? [] : [line] };
    }
    case 'steer': {
      const facts = leavesOf(state, task)
        .filter((leaf) => canBeSteered(state, leaf))
        .flatMap((leaf) => [...restart(context, leaf), note(leaf, change.words)]);
      return { facts, lines: [reply.steered({ what: title })] };
    }
    case 'answer': {
      const exchange = say.exchange({ question: shorten(task.reason), answer: change.words });
      const mayApprove = approversOfTask(state, task).some((person) => person === asked.actor);
      const unapproved = (approvalRuleOf(state, task) !== undefined && !mayApprove) || undefined;
      const noted = emit('task.noted', { taskId: task.taskId, note: exchange, unapproved });
      const status = task.executor === undefined ? 'supervising' : 'planned';
      return {
        facts: [noted, moveTask(context, task, status, 'answered')],
        lines: [reply.resumed({ what: title })],
      };
    }
    case 'retry':
      return { facts: retry(context, task), lines: [reply.retrying({ what: title })] };
    case 'confirm':
      return {
        facts: [moveTask(context, task, 'completed', 'ended', say.reasons.confirmed())],
        lines: [],
      };
    case 'nudge':
      return { facts: [note(task, change.words)], lines: [] };
    case 'escalate': {
      const worry = tell(context, task.requester, AWAITED_NOTICE, ({ language }) =>
        messages[language].worry({ what: title, words: change.words }),
      );
      return { facts: task.quiet ? [] : [worry], lines: [] };
    }
  }
}

/** A subtask whose result came just before the word did is done, and is reported so. */
function callOff(context: ActionContext, task: Task, reason: string): LogEvent[] {
  const { attempt } = task;
  return attempt?.result?.status === 'completed'
    ? afterResult(context, task, attempt, attempt.result)
    : finishTask(context, task, 'cancelled', reason);
}

/** An attempt under way has not heard the new words, so it starts again. That uses up no try. */
function restart(context: ActionContext, task: Task): LogEvent[] {
  if (task.attempt?.phase !== 'running') return [];
  return [...endAttempt(context, task), moveTask(context, task, 'planned', 'steered')];
}

/** Giving up on a running attempt counts as a try, so that retries cannot go on for ever. */
function retry(context: ActionContext, task: Task): LogEvent[] {
  const say = messages[context.locale.language];
  if (task.attempt?.phase === 'running')
    return endAttempt(context, task, resultOf('failed', say.reasons.givenUp()));
  return [moveTask(context, task, 'planned', 'retrying', say.reasons.askedAgain())];
}

function statusLines({ state, locale }: ActionContext, task: Task): string[] {
  const say = messages[locale.language];
  const lineOf = ({ status, reason, nextStep, attempt }: Task) => {
    const progress = attempt?.phase === 'running' ? attempt.progress.at(-1)?.text : undefined;
    const line = say.standing({
      status: say.statuses[status](),
      reason: shorten(progress ?? reason),
      nextStep,
    });
    return line.trimEnd();
  };
  const parts = tasksNamed(state.tasks, task.childIds).map(
    (part) => `- ${part.executor ?? ''}: ${lineOf(part)}`,
  );
  return [`${shorten(task.title)}: ${lineOf(task)}`, ...parts];
}
