import {
  instant,
  Level,
  PolicyChange,
  ToolCall,
  type Address,
  type Approvable,
  type ApprovalSubject,
  type Language,
} from '@onduty/events';
import {
  describeRhythm,
  workOfTask,
  workRequested,
  type AssessedWork,
  type WorkToApprove,
} from '@onduty/policy';
import type { Employee } from '@onduty/state';
import { describeDuration, describeRecurrence } from '@onduty/time';
import { z } from 'zod';

const Work = z.object({
  title: z.string(),
  executor: z.string(),
  operations: z.array(z.object({ name: z.string(), description: z.string().optional() })),
  level: Level,
  goal: z.string().optional(),
  definitionOfDone: z.string().optional(),
  rollback: z.string().optional(),
});

/** An approval's subject, with what it only refers to filled in. */
export const Proposal = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('work'),
    title: z.string(),
    work: z.array(Work),
    context: z.array(z.string()).describe('What else the executor will read'),
    resultTo: z.string().optional().describe('Where the result goes, if the request names a place'),
  }),
  z.object({ kind: z.literal('call'), title: z.string(), call: ToolCall }),
  z.object({ kind: z.literal('message'), to: z.string(), text: z.string() }),
  z.object({
    kind: z.literal('reminder'),
    to: z.string().nullable().describe('Null for the employee itself'),
    text: z.string(),
    dueAt: instant,
    repeats: z.string().optional(),
    chases: z.boolean(),
    chasesEvery: z.string().optional().describe('In words, if the request sets the pace'),
  }),
  z.object({
    kind: z.literal('memory'),
    remember: z.string().optional(),
    forget: z.string().optional(),
  }),
  z.object({ kind: z.literal('policy'), changes: z.array(PolicyChange).optional() }),
  z.object({
    kind: z.literal('routine'),
    title: z.string(),
    schedule: z.string().optional().describe('In words, for a new one'),
    json: z.string().describe('The rest of it, or the change to it'),
  }),
]);
export type Proposal = z.infer<typeof Proposal>;

export interface Reading {
  state: Employee;
  requester: string;
  language: Language;
  now: number;
  /** Only the manager and the administrator are shown a policy change, and a task's memories. */
  oversees: boolean;
}

export function proposalOf(subject: ApprovalSubject, reading: Reading): Proposal {
  if (subject.kind === 'action') return ofAction(subject.action, reading);
  if (subject.kind === 'policy') {
    return { kind: 'policy', changes: reading.oversees ? subject.changes : undefined };
  }

  const task = reading.state.tasks.all.get(subject.taskId);
  const title = task?.title ?? subject.taskId;
  if (subject.call) return { kind: 'call', title, call: subject.call };
  const work = workOfTask(reading.state, reading.requester, task);
  return { kind: 'work', title, ...(work ? shown(work, reading) : { work: [], context: [] }) };
}

function ofAction(action: Approvable, reading: Reading): Proposal {
  const { state, requester, language, now } = reading;
  const memory = (id: string) => state.memories.get(id)?.text ?? id;

  switch (action.type) {
    case 'CREATE_TASK':
      return {
        kind: 'work',
        title: action.title,
        ...shown(workRequested(state, requester, action), reading),
        resultTo: action.replyTo && placeOf(action.replyTo),
      };
    case 'SEND_MESSAGE': {
      const { to = requester, content } = action;
      return { kind: 'message', to: placeOf(to), text: content };
    }
    case 'CREATE_COMMITMENT':
      return {
        kind: 'reminder',
        to: action.promise ? null : (action.colleague ?? requester),
        text: action.description,
        dueAt: action.dueAt,
        repeats: action.recurrence && describeRecurrence(action.recurrence, language),
        chases: action.chase !== undefined,
        chasesEvery: action.chase?.everyMs
          ? describeDuration(action.chase.everyMs, language)
          : undefined,
      };
    case 'REMEMBER':
      return {
        kind: 'memory',
        remember: action.text,
        forget: action.replaces && memory(action.replaces),
      };
    case 'FORGET':
      return { kind: 'memory', forget: memory(action.memoryId) };
    case 'CREATE_ROUTINE': {
      const { title = action.routine, ...rest } = action.spec;
      const schedule = describeRhythm(action.spec, { now, language, zone: state.config.timezone });
      const json = JSON.stringify({ ...rest, schedule: undefined, everyMs: undefined });
      return { kind: 'routine', title, schedule, json };
    }
    case 'CHANGE_ROUTINE':
      return { kind: 'routine', title: action.routine, json: JSON.stringify(action.change) };
  }
}

function shown(
  { pieces, projectGoal, briefing, memories, notes }: WorkToApprove,
  { oversees }: Reading,
) {
  return {
    work: pieces.map(pieceOf),
    context: [
      ...(projectGoal === undefined ? [] : [projectGoal]),
      ...briefing,
      ...(oversees ? memories.map(({ text }) => text) : []),
      ...notes,
    ],
  };
}

function pieceOf(work: AssessedWork): z.infer<typeof Work> {
  const { title, executor, level, goal, definitionOfDone, rollback } = work;
  const operations = [...work.operations].map(([name, { description }]) => ({ name, description }));
  return { title, executor, operations, level, goal, definitionOfDone, rollback };
}

function placeOf(to: string | Address): string {
  return typeof to === 'string' ? to : `${to.channel}:${to.conversation}`;
}
