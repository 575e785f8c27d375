import { toInstant, type ActionContext, type Employee, type LogEvent } from '@onduty/kernel';
import { remember } from '@onduty/memory';
import { isStranger } from '@onduty/people';
import { clip } from '@onduty/text';
import { hasFailed, stepsOf } from '../review/steps.js';
import type { Task } from '../state.js';
import { reportsAmong } from './conclusion.js';

const CONCLUSIONS_REMEMBERED = 300;

/** Words as a memory that names their source: who reported, in which task, and when. */
export function asLesson({ tasks }: Employee, request: Task, words: string, now: number) {
  const steps = stepsOf(tasks, request);
  const sources = [...reportsAmong(steps), ...steps.filter(hasFailed)];
  const names = clip([...new Set(sources.map(({ executor }) => executor))].join(', '), 80);
  const source = `${names}, task ${request.taskId}, ${toInstant(now).slice(0, 10)}`;
  return {
    kind: 'conclusion',
    text: `${clip(words, 990 - source.length)} (${source})`,
    sourceEventId: request.cause.id ?? request.taskId,
  } as const;
}

/** What its review learned, or else a single report with no doubt on it. */
function worthKeeping({ tasks }: Employee, request: Task): string[] {
  const { conclusion, title, reviews } = request;
  if (reviews?.lessons.length) return reviews.lessons;
  const isBeyondDoubt =
    conclusion?.status === 'completed' &&
    conclusion.risk_and_followups.length === 0 &&
    reportsAmong(stepsOf(tasks, request)).length === 1;
  return isBeyondDoubt ? [`${title}: ${conclusion.result_summary}`] : [];
}

/** For a conclusion that has been delivered. */
export function rememberConclusion(context: ActionContext, task: Task): LogEvent[] {
  const { state, emit, tick } = context;
  const { kind } = task.cause.origin;
  const lessons = kind === 'person' || kind === 'operator' ? worthKeeping(state, task) : [];
  if (lessons.length === 0) return [];

  // A stranger's pushes out only other strangers'.
  const isStrangers = isStranger(state.config, task.requester.recipient.person);
  const earlier = [...state.memories.values()].filter(
    (one) => one.kind === 'conclusion' && isStranger(state.config, one.person) === isStrangers,
  );
  const excess = earlier.length + lessons.length - CONCLUSIONS_REMEMBERED;
  const saved = lessons.flatMap((words) => {
    const lesson = asLesson(state, task, words, task.movedAt);
    return remember.execute(context, { type: 'REMEMBER', memoryId: tick.newId(), ...lesson }).facts;
  });
  return [
    ...earlier
      .slice(0, Math.max(0, excess))
      .map(({ memoryId }) => emit('memory.retired', { memoryId })),
    ...saved,
  ];
}
