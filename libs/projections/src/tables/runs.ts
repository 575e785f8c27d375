import {
  NO_SPEND,
  RunOutcome,
  type CutReason,
  type EventData,
  type EventOf,
  type LogEvent,
  type RunTrigger,
  type SkipReason,
  type Spend,
} from '@onduty/events';
import {
  isoInstant,
  ROW_COLUMNS,
  tableOf,
  type Place,
  type Projection,
  type Row,
} from '../projection.js';
import { pageOf, rowsOf, type Page, type PageRequest, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';

export const RUN_STATUSES = [
  'queued',
  'running',
  'over_budget',
  'held',
  'sending',
  'skipped',
  ...RunOutcome.options,
] as const;

/** What became of one source's items. */
export interface SourceRecord {
  name: string;
  problem: string | null;
  reported: number;
  folded: number;
  cutsAtRead: Partial<Record<CutReason, number>>;
  cutsAtDraft: Partial<Record<CutReason, number>>;
}

export interface RunRow extends Row {
  routine: string;
  trigger: RunTrigger;
  status: (typeof RUN_STATUSES)[number];
  occurrence: string | null;
  through: string | null;
  skip: SkipReason | null;
  reason: string | null;
  text: string | null;
  sources: SourceRecord[];
  taskIds: string[];
  spent: Spend;
  traceId: string;
  createdAt: string;
  endedAt: string | null;
}

const table = tableOf<RunRow>('runs', {
  ...ROW_COLUMNS,
  routine: { type: 'text' },
  trigger: { type: 'text' },
  status: { type: 'text' },
  occurrence: isoInstant,
  through: isoInstant,
  skip: { type: 'text' },
  reason: { type: 'text' },
  text: { type: 'text' },
  sources: { type: 'json' },
  taskIds: { type: 'json' },
  spent: { type: 'json' },
  traceId: { type: 'text' },
  createdAt: isoInstant,
  endedAt: isoInstant,
});

export const runs: Projection<RunRow> = {
  table,
  reads: ({ data }) => ('runId' in data ? [keyOf(data.runId)] : []),

  apply(event, place, find) {
    if (event.type === 'run.queued' || event.type === 'run.skipped') return [opened(event, place)];
    const run = 'runId' in event.data ? find(keyOf(event.data.runId)) : undefined;
    // What an effect comes to after its run has ended changes nothing.
    if (!run || (run.endedAt !== null && event.type !== 'run.ended')) return [];
    const change = changeOf(run, event);
    return change ? [{ ...run, ...change }] : [];
  },
};

function opened(event: EventOf<'run.queued' | 'run.skipped'>, place: Place): RunRow {
  const { employee, traceId, data } = event;
  const at = storableInstant(event.at);
  const queued = event.type === 'run.queued' ? event.data : undefined;
  const skipped = event.type === 'run.skipped' ? event.data : undefined;
  return {
    employee,
    id: keyOf(queued?.runId ?? event.id),
    ...place,
    routine: keyOf(data.routine),
    trigger: queued?.trigger ?? 'schedule',
    status: skipped ? 'skipped' : 'queued',
    occurrence: data.occurrence ? storableInstant(data.occurrence) : null,
    through: skipped?.through ? storableInstant(skipped.through) : null,
    skip: skipped?.reason ?? null,
    reason: skipped?.holiday ?? null,
    text: null,
    sources: [],
    taskIds: [],
    spent: NO_SPEND,
    traceId,
    createdAt: at,
    endedAt: skipped ? at : null,
  };
}

function changeOf(run: RunRow, { type, at, data }: LogEvent): Partial<RunRow> | undefined {
  switch (type) {
    case 'run.started': {
      const taskIds = [...new Set([...run.taskIds, ...Object.values(data.tasks ?? {})])];
      return { status: 'running', taskIds };
    }
    case 'source.read': {
      const { source: name, problem = null } = data;
      const read = {
        name,
        problem,
        reported: 0,
        folded: 0,
        cutsAtRead: tally(data.cuts),
        cutsAtDraft: {},
      };
      return { sources: [...run.sources, read] };
    }
    case 'run.over_budget':
      return { status: 'over_budget' };
    case 'run.held':
      return { status: 'held' };
    case 'run.resumed':
    case 'run.checking':
      return { status: 'running' };
    case 'run.drafted': {
      const sources = run.sources.map((source) => drafted(source, data));
      return { status: 'sending', text: data.text ?? null, sources };
    }
    case 'run.ended': {
      const { outcome: status, reason = null, spent } = data;
      return { status, reason, spent, endedAt: storableInstant(at) };
    }
    default:
      return undefined;
  }
}

function drafted(record: SourceRecord, draft: EventData<'run.drafted'>): SourceRecord {
  const isOwn = ({ source }: { source: string }) => source === record.name;
  return {
    ...record,
    reported: draft.reported.filter(isOwn).length,
    folded: draft.folded.filter(isOwn).length,
    cutsAtDraft: tally(draft.cuts.filter(isOwn)),
  };
}

function tally(cuts: { reason: CutReason }[]): SourceRecord['cutsAtRead'] {
  const counts: SourceRecord['cutsAtRead'] = {};
  for (const { reason } of cuts) counts[reason] = (counts[reason] ?? 0) + 1;
  return counts;
}

/** Newest first, since a routine's history has no end. */
export function listRuns(
  employee: string,
  routine: string,
  page: PageRequest,
): Query<Page<RunRow>> {
  return (manager) => {
    const items = rowsOf(manager, table, employee).andWhere({ routine: keyOf(routine) });
    return pageOf(items, page, 'DESC');
  };
}

export function findRun(employee: string, routine: string, id: string): Query<RunRow | null> {
  return (manager) =>
    rowsOf(manager, table, employee)
      .andWhere({ routine: keyOf(routine), id: keyOf(id) })
      .getOne();
}
