import { dayOf } from '@onduty/budgets';
import { mayHaveBeenSeen, type SendEnd } from '@onduty/delivery';
import {
  addSpend,
  causeOf,
  NO_SPEND,
  sourcesOf,
  type EmployeeState,
  type EventOf,
  type EventType,
  type Spend,
} from '@onduty/kernel';
import { spentBy, tasksNamed } from '@onduty/tasks';
import { runOf, type PastRun, type Routine, type Routines, type Run } from '../state.js';
import { reschedule } from './definitions.js';
import { recordRun } from './ledger.js';

const HISTORY_KEPT = 10;
const COSTS_KEPT = 10;

export type RunFact = EventOf<
  Exclude<Extract<EventType, `run.${string}`>, 'run.asked'> | 'source.opened' | 'source.read'
>;

/** An effect may outlive its run, and a step may race a removal, so a fact may find neither. */
export function foldRunFact(state: EmployeeState, event: RunFact): void {
  const { usage, routines } = state;
  if (event.type === 'run.wording') usage.today = dayOf(usage, event.data.day);
  if (event.type === 'run.worded') {
    usage.today.spent = addSpend(usage.today.spent, event.data.spent);
  }

  const routine = routines.all.get(event.data.routine);
  if (event.type === 'run.queued' && !routine) routines.strays.set(event.data.runId, event);
  if (event.type === 'run.ended') routines.strays.delete(event.data.runId);
  if (!routine) return;
  if (event.type === 'run.skipped') return skip(state, routine, event);
  if (event.type === 'run.queued') return queue(state, routine, event);
  if (event.type === 'run.ended') return end(state, routine, event);
  if (routine.run?.id === event.data.runId) advance(state, routine, routine.run, event);
}

function handleThrough(state: EmployeeState, routine: Routine, instant: string): void {
  routine.handledThrough = Math.max(routine.handledThrough, Date.parse(instant));
  reschedule(state, routine);
}

function remember(routine: Routine, past: PastRun): void {
  const others = routine.history.filter(({ id }) => id !== past.id);
  routine.history = [...others, past].slice(-HISTORY_KEPT);
}

function skip(state: EmployeeState, routine: Routine, { id, data }: EventOf<'run.skipped'>): void {
  const { occurrence, through = occurrence, reason, holiday } = data;
  const at = Date.parse(occurrence);
  remember(routine, { id, at, outcome: 'skipped', skip: reason, reason: holiday });
  handleThrough(state, routine, through);
}

function queue(state: EmployeeState, routine: Routine, event: EventOf<'run.queued'>): void {
  const { runId, trigger, occurrence } = event.data;
  const notBefore = Date.parse(event.data.notBefore);
  routine.run = {
    id: runId,
    cause: causeOf(event),
    trigger,
    occurrence: occurrence === undefined ? undefined : Date.parse(occurrence),
    replyTo: routine.asked.find(({ data }) => data.runId === runId)?.data.replyTo,
    phase: 'queued',
    queuedAt: Date.parse(event.at),
    notBefore,
    spec: routine.spec,
    deadline: 0,
    starts: 0,
    orphaned: false,
    tasks: {},
    opened: new Set(),
    readings: new Map(),
    reserved: NO_SPEND,
    spent: NO_SPEND,
    resumed: false,
    undecided: 0,
  };
  routine.asked = routine.asked.filter(({ data }) => data.runId !== runId);
  if (trigger !== 'dry_run') routine.doubted = undefined;
  if (trigger === 'catch_up') state.routines.lastCatchUpAt = notBefore;
  if (occurrence !== undefined) handleThrough(state, routine, occurrence);
}

type Step = Exclude<RunFact, { type: 'run.skipped' | 'run.queued' | 'run.ended' }>;

function advance(state: EmployeeState, routine: Routine, run: Run, event: Step): void {
  switch (event.type) {
    case 'run.started':
      // One that starts again, after a crash, goes on as it began.
      if (run.phase === 'queued') run.spec = routine.spec;
      run.phase = run.spec.kind === 'brief' ? 'reading' : 'working';
      run.tasks = event.data.tasks ?? {};
      run.deadline = Date.parse(event.data.deadline);
      run.starts += 1;
      run.orphaned = false;
      run.opened.clear();
      return;
    case 'source.opened':
      run.opened.add(event.data.source);
      return;
    case 'source.read':
      run.readings.set(event.data.source, event.data);
      return;
    case 'run.wording':
      Object.assign(run, { phase: 'wording', reserved: event.data.reserved, orphaned: false });
      return;
    case 'run.worded':
      run.spent = addSpend(run.spent, event.data.spent);
      Object.assign(run, { phase: 'ready', picks: event.data.picks, reserved: NO_SPEND });
      run.orphaned = false;
      return;
    case 'run.over_budget':
      run.phase = 'over_budget';
      return;
    case 'run.resumed':
      return resume(state, run);
    case 'run.held':
      Object.assign(run, { phase: 'held', notBefore: Date.parse(event.data.until) });
      return;
    case 'run.checking':
      Object.assign(run, { phase: 'checking', orphaned: false });
      return;
    case 'run.drafted':
      Object.assign(run, { phase: 'drafted', draft: event.data, orphaned: false });
  }
}

/** A brief goes on from what it has read. A task is done again. */
function resume(state: EmployeeState, run: Run): void {
  if (run.phase !== 'over_budget') return;
  run.resumed = true;
  if (run.spec.kind === 'brief') run.phase = 'reading';
  else Object.assign(run, { phase: 'queued', spent: costOf(state, run), tasks: {} });
}

export function costOf({ tasks }: EmployeeState, run: Run): Spend {
  return tasksNamed(tasks, Object.values(run.tasks)).map(spentBy).reduce(addSpend, run.spent);
}

function end({ routines }: EmployeeState, routine: Routine, event: EventOf<'run.ended'>): void {
  const { runId, outcome, reason, spent } = event.data;
  const run = [routine.run, routine.doubted].find((one) => one?.id === runId);
  if (!run) return;
  const at = Date.parse(event.at);
  const past = { id: runId, at: run.occurrence ?? run.queuedAt, outcome, reason };
  const unread = [...run.readings.values()].flatMap(({ source, problem }) =>
    problem ? source : [],
  );
  remember(routine, unread.length > 0 ? { ...past, unread } : past);

  if (run === routine.run) {
    routine.run = undefined;
    if (spent.tokens > 0) routine.costs = [...routine.costs, spent].slice(-COSTS_KEPT);
  }
  const lacksReceipt = outcome === 'maybe_posted' || outcome === 'undelivered';
  if (outcome !== 'dry_run') routine.doubted = lacksReceipt ? run : undefined;
  if (outcome === 'delivered' || outcome === 'silent') recordRun(routine, run, at);
  if (outcome === 'delivered') routine.deliveredAt = at;
  if (routine.gone) routines.all.delete(routine.name);
}

export function foldProposal(state: EmployeeState, event: EventOf<'routine.proposed'>): void {
  state.inbox.requests.set(event.id, event);
  const run = runOf(state.routines, event.origin);
  if (run) run.undecided += 1;
}

export function noteVerdict(state: EmployeeState, { origin, data }: EventOf<'verdict.reached'>) {
  const run = runOf(state.routines, origin);
  if (!run) return;
  run.undecided = Math.max(0, run.undecided - 1);
  if (data.outcome === 'refused') run.refusal = data.rule;
}

/** By the message's id, since a copy has the origin of whoever resent it. */
function runBehind({ all }: Routines, messageId: string): Run | undefined {
  return [...all.values()]
    .flatMap(({ run, doubted }) => [run, doubted])
    .find((run) => run?.message?.id === messageId);
}

export function noteQueued({ routines }: EmployeeState, event: EventOf<'message.queued'>): void {
  const { kind, resends } = event.data;
  if (kind !== 'brief') return;
  const run = resends === undefined ? runOf(routines, event.origin) : runBehind(routines, resends);
  if (!run) return;
  run.phase = 'sending';
  run.message = { id: event.id, queuedAt: Date.parse(event.at), recalled: false };
}

export function noteWithdrawal(state: EmployeeState, event: EventOf<'message.withdrawn'>): void {
  const message = runOf(state.routines, event.origin)?.message;
  if (message?.id === event.data.messageId) message.recalled = true;
}

export function noteSendEnd({ routines }: EmployeeState, { messages, end }: SendEnd): void {
  for (const message of messages) {
    const run = message.kind === 'brief' ? runBehind(routines, message.id) : undefined;
    if (!run?.message) continue;

    if (end === 'delivered') run.message.end = 'delivered';
    else if (end === 'in_doubt' || mayHaveBeenSeen(message)) run.message.end = 'maybe_posted';
    else if (end === 'dead' || !run.message.recalled) run.message.end = 'undelivered';
    else Object.assign(run, { phase: 'held', message: undefined, draft: undefined });
  }
}

/** The sources that a run has yet to hear from. */
export function unreadBy({ spec, readings }: Run) {
  return Object.entries(sourcesOf(spec)).filter(([name]) => !readings.has(name));
}

/** What an earlier owner of the routines began can no longer be answered in the log. */
export function orphanRuns({ routines }: EmployeeState): boolean {
  const runs = [...routines.all.values()].flatMap(({ run }) => run ?? []).filter(awaitsEffect);
  for (const run of runs) run.orphaned = true;
  return runs.length > 0;
}

export function awaitsEffect(run: Run): boolean {
  if (run.phase === 'reading')
    return unreadBy(run).some(([, { kind }]) => kind !== 'task' && kind !== 'own');
  return run.phase === 'wording' || run.phase === 'checking';
}
