import {
  sourcesOf,
  type EventData,
  type Item,
  type JobResult,
  type LogEvent,
  type Source,
  type Tick,
} from '@onduty/kernel';
import { hasEnded, type Task } from '@onduty/tasks';
import { clip } from '@onduty/text';
import {
  isLeftOut,
  markOf,
  newestFirst,
  positionOn,
  progressAfter,
  sourceStateOf,
} from '../bookmarks.js';
import type { Cut, CutReason } from '../events.js';
import { unreadBy } from '../fold/runs.js';
import { isGranted } from '../grants.js';
import { messages } from '../messages/index.js';
import { ownItems } from '../own-source.js';
import { keeperOf, readerOf } from '../parties.js';
import {
  atOnce,
  keeperMessages,
  runEmitter,
  withCredentials,
  type DueJob,
  type RunContext,
} from '../processor/context.js';
import type { RoutineEffect } from '../processor/effects.js';
import type { SourceReading } from '../reading.js';
import { cancelTasks, proposeEach, refusalOf } from '../runs/end.js';
import type { SourceState } from '../state.js';
import { talkReading, talkSince } from './talk.js';

/** Of each source. */
const MAX_CANDIDATES = 50;
const MAX_IN_A_FIRST_BRIEF = 10;
const LINE_CHARACTERS = 500;

/** Opens the next source that can be opened. All of them then share the run's deadline. */
export function readJob(context: RunContext): DueJob | undefined {
  const { state, run } = context;
  const unread = unreadBy(run).filter(([name]) => !run.opened.has(name));
  const taskOf = (name: string) => state.tasks.all.get(run.tasks[name] ?? '');
  const isAtWork = (task?: Task) => task !== undefined && !hasEnded(task.status);

  const ready = unread.find(([name, { kind }]) => kind !== 'task' || !isAtWork(taskOf(name)));
  if (ready) return atOnce((tick) => open(context, ...ready, tick));

  const [late] = unread;
  if (!late) return undefined;
  return { at: run.deadline, act: (tick) => ({ events: stopWaiting(context, ...late, tick) }) };
}

function open(
  context: RunContext,
  name: string,
  source: Source,
  tick: Tick,
): JobResult<RoutineEffect> {
  const { state, routine, run } = context;
  const answered = (reading: SourceReading, at: Tick) => [
    record(context, name, source, reading, at),
  ];
  if (source.kind === 'own') {
    const items = ownItems(context, source.include, tick.now);
    return { events: answered({ ok: true, items }, tick) };
  }
  if (source.kind === 'task') {
    const task = state.tasks.all.get(run.tasks[name] ?? '');
    const reading = task ? resultOf(task) : ({ ok: false, reason: refusalOf(context) } as const);
    return { events: answered(reading, tick) };
  }

  const reader = readerOf(state, routine) ?? keeperOf(state, routine);
  const { language } = reader.recipient;
  if (!isGranted(state.config, routine, name, source)) {
    return { events: answered({ ok: false, reason: messages[language].run.notGranted() }, tick) };
  }

  const { emit, which } = runEmitter(context, tick);
  const events = [emit('source.opened', { ...which, source: name })];
  const position = positionOn(sourceStateOf(routine, name, source));
  const limits = { deadline: run.deadline, isFromChat: routine.owner !== undefined };
  if (source.kind === 'chat') {
    const stretch = talkSince(context, source, reader, position.memo, tick.now);
    const effect: RoutineEffect = {
      kind: 'talk',
      stretch,
      ...limits,
      answered: (found, at) => answered(talkReading(state, reader, stretch, found, tick.now), at),
      // The cause may name the database's host, which is not for a group.
      failed: (_reason, at) =>
        answered({ ok: false, reason: messages[language].run.noHistory() }, at),
    };
    return { events, effect };
  }
  return {
    events,
    effect: {
      kind: 'read',
      source: withCredentials(context, source),
      position,
      language,
      ...limits,
      answered,
      failed: (reason, at) => answered({ ok: false, reason }, at),
    },
  };
}

/** Each line of what the executor found is an item, which belongs to this run alone. */
function resultOf({ taskId, status, reason, attempt }: Task): SourceReading {
  if (status !== 'completed') return { ok: false, reason: clip(reason, LINE_CHARACTERS) };
  const items = (attempt?.result?.summary ?? reason)
    .split('\n')
    .map((line) => line.replace(/^\s*[-*•]\s+/, '').trim())
    .filter((line) => line !== '')
    .map((line, index) => ({ id: `${taskId}/${index}`, title: clip(line, LINE_CHARACTERS) }));
  return { ok: true, items };
}

function stopWaiting(context: RunContext, name: string, source: Source, tick: Tick): LogEvent[] {
  const reason = keeperMessages(context).outOfTime();
  return [
    record(context, name, source, { ok: false, reason }, tick),
    ...proposeEach(context, tick, cancelTasks(context, [context.run.tasks[name] ?? ''], reason)),
  ];
}

function record(
  context: RunContext,
  name: string,
  source: Source,
  reading: SourceReading,
  tick: Tick,
) {
  const { emit, which } = runEmitter(context, tick);
  const read = { ...which, source: name };
  if (!reading.ok)
    return emit('source.read', { ...read, problem: reading.reason, items: [], cuts: [] });

  const sourceState = sourceStateOf(context.routine, name, source);
  const hasHistory = !sourceState && !['own', 'task', 'chat'].includes(source.kind);
  const sifted = sift(context, reading.items, sourceState, hasHistory);
  const keptNewest = sifted.cuts.some(({ reason }) => reason === 'history' || reason === 'length');
  return emit('source.read', {
    ...read,
    problem: reading.incomplete ?? (keptNewest ? reading.unordered : undefined),
    progress: progressAfter(source, sourceState, reading, tick.now),
    ...sifted,
  });
}

/** Leaves out what the ledger has seen, and accounts for each of the rest as a candidate or a cut. */
function sift(
  { run }: RunContext,
  read: Item[],
  sourceState: SourceState | undefined,
  hasHistory: boolean,
): Pick<EventData<'source.read'>, 'items' | 'cuts'> {
  const items: Item[] = [];
  const cuts: Cut[] = [];
  const whyCut = (item: Item): CutReason | undefined => {
    if (item.state === 'closed') return 'resolved';
    if (isLeftOut(item, run.spec.preferences.leaveOut)) return 'left_out';
    if (hasHistory && items.length >= MAX_IN_A_FIRST_BRIEF) return 'history';
    return items.length >= MAX_CANDIDATES ? 'length' : undefined;
  };

  for (const item of newestFirst(read)) {
    const known = sourceState?.ledger.get(item.id);
    const hasChanged = known?.state !== item.state || known?.version !== item.version;
    // An article is reported once, whatever is done to it afterwards.
    if (known && (item.state === undefined || !hasChanged)) continue;
    const reason = whyCut(item);
    if (reason) cuts.push({ ...markOf(item), reason });
    else items.push(item);
  }
  return { items, cuts };
}

export interface Candidate {
  source: string;
  item: Item;
}

/** The sources take turns, newest first, so that a busy one crowds out no other. */
export function candidatesOf({ run }: RunContext): Candidate[] {
  return Object.keys(sourcesOf(run.spec))
    .flatMap((source) =>
      (run.readings.get(source)?.items ?? []).map((item, turn) => ({ source, item, turn })),
    )
    .sort((one, other) => one.turn - other.turn);
}
