import {
  instant,
  NO_SPEND,
  Spend,
  type EventData,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';
import { CutReason, RunOutcome, RunTrigger, SkipReason } from '@onduty/routines';
import { z } from 'zod';
import type { LogPosition, Projection } from '../projection.js';
import { listingOf, type Listing, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';
import { tableOf, type RowOf } from '../table.js';

export const RUN_STATUSES = [
  'queued',
  'running',
  'over_budget',
  'held',
  'sending',
  'skipped',
  ...RunOutcome.options,
] as const;

const Cuts = z.partialRecord(CutReason, z.int());

/** What became of one source's items. */
const SourceRecord = z.object({
  name: z.string(),
  problem: z.string().nullable().describe('Why it could not be read, or only in part'),
  reported: z.int(),
  folded: z.int(),
  cutsAtRead: Cuts,
  cutsAtDraft: Cuts,
});
type SourceRecord = z.infer<typeof SourceRecord>;

export const RunRow = z.object({
  id: z.string(),
  routine: z.string(),
  trigger: RunTrigger,
  status: z.enum(RUN_STATUSES),
  occurrence: instant.nullable().describe('When it was due. Null if somebody asked for it'),
  through: instant.nullable().describe('For a skip that stands for every occurrence up to then'),
  skip: SkipReason.nullable(),
  reason: z.string().nullable().describe('Why it ended as it did, or the name of the holiday'),
  text: z.string().nullable().describe('The brief, or what a dry run would have done'),
  sources: z.array(SourceRecord),
  taskIds: z.array(z.string()),
  spent: Spend,
  traceId: z.string(),
  createdAt: instant,
  endedAt: instant.nullable(),
});
export type RunRow = RowOf<typeof RunRow>;

const table = tableOf('runs', RunRow);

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

function opened(event: EventOf<'run.queued' | 'run.skipped'>, place: LogPosition): RunRow {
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
export function listRuns(routine: string): Listing<RunRow> {
  return listingOf(table, (rows) => rows.andWhere({ routine: keyOf(routine) }), 'DESC');
}

export function findRun(employee: string, routine: string, id: string): Query<RunRow | null> {
  return (manager) =>
    manager.findOneBy(table, { employee, routine: keyOf(routine), id: keyOf(id) });
}
