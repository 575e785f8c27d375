import {
  hasEnded,
  sourcesOf,
  type Cut,
  type CutReason,
  type EventData,
  type Item,
  type LogEvent,
  type Moment,
  type Source,
} from '@onduty/events';
import { readerOf } from '@onduty/policy';
import type { Reading } from '@onduty/sources';
import { clip } from '@onduty/speech';
import { unreadBy, type Move, type Shelf, type Task } from '@onduty/state';
import {
  isLeftOut,
  markOf,
  newestFirst,
  positionOn,
  progressAfter,
  shelfOf,
} from '../bookmarks.js';
import type { Errand } from '../errand.js';
import { ownItems } from '../own.js';
import { cancelTasks, proposeEach, refusalOf } from '../runs/end.js';
import {
  atOnce,
  factsOf,
  keeperLanguage,
  keeperPhrases,
  withCredentials,
  type Duty,
  type RunScene,
} from '../scene.js';

/** Of each source. */
const MAX_CANDIDATES = 50;
const MAX_IN_A_FIRST_BRIEF = 10;
const LINE_CHARACTERS = 500;

/** Opens the next source that can be opened. All of them then share the run's deadline. */
export function readDuty(scene: RunScene): Duty | undefined {
  const { state, run } = scene;
  const unread = unreadBy(run).filter(([name]) => !run.opened.has(name));
  const taskOf = (name: string) => state.tasks.all.get(run.tasks[name] ?? '');
  const isAtWork = (task?: Task) => task !== undefined && !hasEnded(task.status);

  const ready = unread.find(([name, { kind }]) => kind !== 'task' || !isAtWork(taskOf(name)));
  if (ready) return atOnce((moment) => open(scene, ...ready, moment));

  const [late] = unread;
  if (!late) return undefined;
  return { at: run.deadline, act: (moment) => ({ events: stopWaiting(scene, ...late, moment) }) };
}

function open(scene: RunScene, name: string, source: Source, moment: Moment): Move<Errand> {
  const { state, routine, run } = scene;
  const answered = (reading: Reading, at: Moment) => [record(scene, name, source, reading, at)];
  if (source.kind === 'own') {
    const items = ownItems(scene, source.include, moment.now);
    return { events: answered({ ok: true, items }, moment) };
  }
  if (source.kind === 'task') {
    const task = state.tasks.all.get(run.tasks[name] ?? '');
    const reading = task ? resultOf(task) : ({ ok: false, reason: refusalOf(scene) } as const);
    return { events: answered(reading, moment) };
  }

  const { emit, which } = factsOf(scene, moment);
  return {
    events: [emit('source.opened', { ...which, source: name })],
    effect: {
      kind: 'read',
      source: withCredentials(scene, source),
      position: positionOn(shelfOf(routine, name, source)),
      language: readerOf(state, routine)?.recipient.language ?? keeperLanguage(scene),
      deadline: run.deadline,
      isFromChat: routine.owner !== undefined,
      answered,
      failed: (reason, at) => answered({ ok: false, reason }, at),
    },
  };
}

/** Each line of what the executor found is an item, which belongs to this run alone. */
function resultOf({ taskId, status, reason, attempt }: Task): Reading {
  if (status !== 'completed') return { ok: false, reason: clip(reason, LINE_CHARACTERS) };
  const items = (attempt?.result?.summary ?? reason)
    .split('\n')
    .map((line) => line.replace(/^\s*[-*•]\s+/, '').trim())
    .filter((line) => line !== '')
    .map((line, index) => ({ id: `${taskId}/${index}`, title: clip(line, LINE_CHARACTERS) }));
  return { ok: true, items };
}

function stopWaiting(scene: RunScene, name: string, source: Source, moment: Moment): LogEvent[] {
  const reason = keeperPhrases(scene).outOfTime;
  return [
    record(scene, name, source, { ok: false, reason }, moment),
    ...proposeEach(scene, moment, cancelTasks(scene, [scene.run.tasks[name] ?? ''], reason)),
  ];
}

function record(scene: RunScene, name: string, source: Source, reading: Reading, moment: Moment) {
  const { emit, which } = factsOf(scene, moment);
  const read = { ...which, source: name };
  if (!reading.ok)
    return emit('source.read', { ...read, problem: reading.reason, items: [], cuts: [] });

  const shelf = shelfOf(scene.routine, name, source);
  const hasHistory = !shelf && source.kind !== 'own' && source.kind !== 'task';
  return emit('source.read', {
    ...read,
    problem: reading.incomplete,
    progress: progressAfter(source, shelf, reading, moment.now),
    ...sift(scene, reading.items, shelf, hasHistory),
  });
}

/** Leaves out what the ledger has seen, and accounts for each of the rest as a candidate or a cut. */
function sift(
  { run }: RunScene,
  read: Item[],
  shelf: Shelf | undefined,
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
    const known = shelf?.ledger.get(item.id);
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
export function candidatesOf({ run }: RunScene): Candidate[] {
  return Object.keys(sourcesOf(run.spec))
    .flatMap((source) =>
      (run.readings.get(source)?.items ?? []).map((item, turn) => ({ source, item, turn })),
    )
    .sort((one, other) => one.turn - other.turn);
}
