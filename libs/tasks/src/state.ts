import type { ApprovalStatus } from '@onduty/approvals';
import type { Reserved } from '@onduty/budgets';
import {
  addSpend,
  emptyQueue,
  NO_SPEND,
  type PriorityQueue,
  type Budget,
  type Cause,
  type Employee,
  type EventData,
  type EventOf,
  type Spend,
  type ToolCall,
} from '@onduty/kernel';
import { ATTEMPT_LEASE_MS, type CallAnswer, type WorkResult } from './contract.js';
import { hasEnded, type Conclusion, type TaskStatus } from './events.js';

export const NUDGE_AFTER_MS = 10 * 60_000;
/** However late a write is cut off, its person has this long to say what became of it. */
const TIME_TO_CHECK_MS = 12 * 3_600_000;
/** A worker ends its attempt at the deadline. This is the time that it has to say so. */
const REPORT_GRACE_MS = 15_000;

export interface TaskAttempt {
  number: number;
  phase: 'offered' | 'running' | 'ended';
  /** Absent for a person or another employee, who send no heartbeat. */
  pool?: string;
  rollback: boolean;
  allowance: Budget;
  reserved: Spend;
  stranger?: string;
  spent: Spend;
  offeredAt: number;
  startedAt: number;
  heardAt: number;
  deadline: number;
  secretDigest?: string;
  commitmentId?: string;
  /** The last few things that it said of its progress. */
  progress: { at: number; text: string }[];
  nudges: string[];
  result?: WorkResult;
  /** Its worker, or the employee that it was handed to, has reported its end. */
  returned?: boolean;
  /** When the coordinator ended it, if it was running. */
  endedAt?: number;
}

/** Where a request stands with the model's turns about its results. */
export interface Reviews {
  open?: { id: string; ended: string[]; until?: number };
  /** The steps whose results a review has had. */
  seen: string[];
  rounds: number;
  /** By its turns. */
  spent: Spend;
  isOver: boolean;
  /** Its requester has answered its question, and no review has read that yet. */
  hasAnswer: boolean;
  answeredAt?: number;
  awaitsYesUntil?: number;
  /** What the last one left for the conclusion. */
  answer?: string;
  offer?: string;
  lessons: string[];
  told: string[];
}

export interface Task extends EventData<'task.created'> {
  cause: Cause;
  createdAt: number;
  status: TaskStatus;
  /** Of its last move. */
  movedAt: number;
  reason: string;
  nextStep: string;
  nudged: boolean;
  childIds: string[];
  notes: string[];
  attempts: TaskAttempt[];
  /** The last of them. */
  attempt?: TaskAttempt;
  /** The employees that may have been handed an attempt, since the policy can change during one. */
  delegates?: string[];
  deadline?: number;
  /** The approval for which it is, or last was, in `need_confirmation`. */
  approval?: { id: string; status: ApprovalStatus; call?: ToolCall };
  reviews?: Reviews;
  /** To the latest calls of its coding agent. */
  answers?: CallAnswer[];
  conclusion?: Conclusion;
  /** How often its conclusion has been queued. */
  reportsQueued: number;
  /** The log was restored from a backup, since which it may have run. False once its person is asked. */
  interruptedByRestore?: boolean;
}

/** One that has ended stays for a while, so that it can be asked about and cited. */
export interface Tasks {
  all: Map<string, Task>;
  /** Until it has ended and, if it is not a subtask, has its conclusion. */
  open: Set<Task>;
  /** Those with an attempt that is offered or running. */
  live: Set<Task>;
  /** When each next needs the coordinator. */
  queue: PriorityQueue;
  /** What workers have said, and the coordinator has yet to answer. */
  reports: Map<string, EventOf<'work.claimed' | 'work.returned'>>;
  /** The rule that refused each of the latest delegations from other employees. */
  refused: Map<string, string>;
  /** Oldest first. */
  endedAt: Map<string, number>;
}

export function emptyTasks(): Tasks {
  return {
    all: new Map(),
    open: new Set(),
    live: new Set(),
    queue: emptyQueue(),
    reports: new Map(),
    refused: new Map(),
    endedAt: new Map(),
  };
}

export function tasksNamed({ all }: Tasks, ids: string[]): Task[] {
  return ids.flatMap((id) => all.get(id) ?? []);
}

export function spentBy({ attempts }: Task): Spend {
  return attempts.map(({ spent }) => spent).reduce(addSpend, NO_SPEND);
}

/** What the attempts under way may still spend. */
export function reservedByTasks({ live }: Tasks): Reserved[] {
  const left = ({ reserved, spent }: TaskAttempt): Spend => ({
    tokens: Math.max(0, reserved.tokens - spent.tokens),
    money: Math.max(0, reserved.money - spent.money),
  });
  return [...live].flatMap(({ attempt }) =>
    attempt ? { reserved: left(attempt), stranger: attempt.stranger } : [],
  );
}

export function isOverspent({ allowance, spent }: TaskAttempt): boolean {
  return (
    spent.tokens > (allowance.tokens ?? Infinity) || spent.money > (allowance.money ?? Infinity)
  );
}

/** When a running attempt counts as lost. */
export function lostAt({ pool, heardAt, deadline }: TaskAttempt): number {
  return pool === undefined
    ? deadline
    : Math.min(heardAt + ATTEMPT_LEASE_MS, deadline + REPORT_GRACE_MS);
}

/** Attempts that the coordinator has ended, and whose program may still be running. */
export function unstoppedOf({ attempts }: Task): TaskAttempt[] {
  return attempts.filter(
    ({ endedAt, commitmentId, returned }) =>
      endedAt !== undefined && commitmentId === undefined && !returned,
  );
}

/** How long such an attempt is waited for. Another employee has its own worker to wait for. */
export function awaitedUntil(attempt: TaskAttempt): number {
  const { pool, endedAt = 0 } = attempt;
  return pool === undefined ? endedAt + ATTEMPT_LEASE_MS + REPORT_GRACE_MS : lostAt(attempt);
}

/** Work that only reads can be called off at any time and started again. */
export function yieldsToPause({ attempt, writes }: Task): boolean {
  return (
    attempt?.phase === 'offered' ||
    (attempt?.phase === 'running' && !writes && attempt.pool !== undefined)
  );
}

export function needsRollback({ writes, level, attempts }: Task): boolean {
  // A colleague who declines or stays silent has not begun, so there is nothing to undo.
  const failed = attempts.some(
    ({ rollback, result, commitmentId }) =>
      !rollback && commitmentId === undefined && result?.status === 'failed',
  );
  return writes && level === 'L2' && failed;
}

/** When a task that waits for its person gives up. */
export function waitsUntil({ status, movedAt, deadline }: Task): number {
  if (status === 'blocked' && deadline !== undefined) return deadline;
  return Math.max(deadline ?? 0, movedAt + TIME_TO_CHECK_MS);
}

/** The work in a task that has not ended: its subtasks, or itself. */
export function leavesOf({ tasks }: Employee, task: Task): Task[] {
  const leaves = task.executor === undefined ? tasksNamed(tasks, task.childIds) : [task];
  return leaves.filter(({ status }) => !hasEnded(status));
}

/** It was cut off in the middle of a write, and a person must say what happened. */
export function awaitsConfirmation({ status, approval }: Task): boolean {
  return status === 'need_confirmation' && !approval;
}

/** Its work is done, though it may not have been moved on yet. Nothing can call that off. */
export function isOver({ status, attempt }: Task): boolean {
  return hasEnded(status) || attempt?.result?.status === 'completed';
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    tasks: Tasks;
  }
}
