import {
  allow,
  entryOf,
  freeText,
  id,
  Malformed,
  MAX_BRIEF_LENGTH,
  needsApproval,
  oversees,
  Preferences,
  proposedName,
  proposedText,
  proposedTime,
  quoted,
  refuse,
  sourcesOf,
  type ActionContext,
  type ActionResult,
  type ApprovableDefinition,
  type Decision,
  type ProposalContext,
  type RefusalRule,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { isSamePerson, mayName } from '@onduty/people';
import { scheduleOf } from '@onduty/reminders';
import { shorten } from '@onduty/text';
import { describeInstant, Schedule } from '@onduty/time';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { keeperOf, scopeOfRoutine } from '../parties.js';
import { describeRhythm, isTooFrequent, nextRunOf } from '../schedule.js';
import type { Routine } from '../state.js';

const MAX_RUNS_WAITING = 10;

export const RoutineChange = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['pause', 'resume', 'delete']) }),
  /** A dry run tells only whoever asked for it, and moves nothing. */
  z.object({ kind: z.literal('run'), runId: id, dry: z.boolean() }),
  /** Lets a run that reached its budget go on. */
  z.object({ kind: z.literal('resume_run'), runId: id }),
  z.object({ kind: z.literal('prefer'), preferences: Preferences }),
  z.object({ kind: z.literal('move'), schedule: Schedule }),
  /** On how a source behaves. */
  z.object({ kind: z.literal('note'), source: z.string(), text: freeText }),
]);
export type RoutineChange = z.infer<typeof RoutineChange>;

const ChangeRoutine = z.object({
  type: z.literal('CHANGE_ROUTINE'),
  routine: id,
  change: RoutineChange,
});
type ChangeRoutine = z.infer<typeof ChangeRoutine>;

const ProposedRoutineChange = z.object({
  type: z.literal('CHANGE_ROUTINE'),
  routine: proposedName,
  change: z.enum(['prefer', 'note', 'pause', 'resume', 'run']),
  focus: proposedText(2000).optional(),
  leave_out: z.array(proposedName).max(50).optional(),
  length: z.int().min(1).max(MAX_BRIEF_LENGTH).optional(),
  until: proposedTime.optional(),
  source: proposedName.optional(),
  note: proposedText(300).optional(),
});
type ProposedRoutineChange = z.infer<typeof ProposedRoutineChange>;

export const changeRoutine: ApprovableDefinition<ChangeRoutine> = {
  schema: ChangeRoutine,
  intention: (language, { change }) =>
    messages[language].intentions[change.kind === 'run' ? 'run' : 'changeRoutine'](),
  tool: {
    schema: ProposedRoutineChange,
    resolve: (context, proposed: ProposedRoutineChange) => ({
      type: 'CHANGE_ROUTINE',
      routine: proposed.routine,
      change: changeOf(context, proposed),
    }),
  },
  authorize,
  execute,

  approval: {
    lines({ locale }, { routine, change }) {
      const shown = change.kind === 'prefer' ? change.preferences : change;
      return [
        messages[locale.language].toChange({
          name: quoted(routine),
          change: quoted(shown),
        }),
      ];
    },
    card: (_, { routine, change }) => ({
      kind: 'routine',
      title: routine,
      json: JSON.stringify(change),
    }),
  },

  subjects: (_, { routine }) => [`routine:${routine}`],
  label: ({ locale }, { routine }) =>
    messages[locale.language].labels.routine({ name: shorten(routine) }),
  summary: ({ change, routine }) => `${change.kind} ${routine}`,
};

function changeOf(context: ProposalContext, proposed: ProposedRoutineChange): RoutineChange {
  const until = proposed.until && scheduleOf(context, proposed.until).dueAt;
  const { change: kind, focus, leave_out: leaveOut, length, source, note } = proposed;
  switch (kind) {
    case 'run':
      return { kind, runId: context.tick.newId(), dry: false };
    case 'note':
      if (source === undefined || note === undefined)
        throw new Malformed('"note" needs "source" and "note".');
      return { kind, source, text: note };
    case 'prefer': {
      const given = Object.entries({ focus, leaveOut, length, until }).filter(([, value]) => value);
      if (given.length === 0) throw new Malformed('"prefer" needs something to change.');
      return { kind, preferences: Object.fromEntries(given) };
    }
    default:
      return { kind };
  }
}

function authorize(context: RuleContext, action: ChangeRoutine): Ruling {
  const { state, decision, authority } = context;
  const { change } = action;
  const routine = state.routines.all.get(action.routine);
  const { person = state.config.manager } = authority;
  if (!authority.attended) return refuse('unattended');
  if (!routine || routine.gone) return refuse('unknown-routine');
  if (!mayName(context, scopeOfRoutine(state, routine))) return refuse('unknown-routine');

  const keeper = keeperOf(state, routine).recipient.person;
  const byModel = decision.data.by === 'model';
  const objection = objectionToChange(context, routine, change);
  if (objection) return refuse(objection);
  const mayChange = oversees(context) || isSamePerson(state.config, person, keeper);
  // Preferences are their keeper's, so a model or a reader can only propose them.
  if (change.kind === 'prefer' && (byModel || !mayChange))
    return needsApproval('routine-keeper', [keeper]);
  if (!mayChange) {
    return refuse({ rule: 'not-the-owner', mayAsk: [...new Set([keeper, state.config.manager])] });
  }
  // These lose a ledger or lift a budget.
  const isGrave = change.kind === 'delete' || change.kind === 'resume_run';
  return byModel && isGrave ? refuse('not-a-command') : allow(`routine-${change.kind}`);
}

function objectionToChange(
  context: RuleContext,
  { spec, owner, paused, asked, run }: Routine,
  change: RoutineChange,
): RefusalRule | undefined {
  switch (change.kind) {
    case 'delete':
      return owner ? undefined : 'routine-in-file';
    case 'move':
      if (!owner) return 'routine-in-file';
      if (!('schedule' in spec)) return 'no-change';
      return isTooFrequent(context, { ...spec, schedule: change.schedule })
        ? 'too-frequent'
        : undefined;
    case 'pause':
      return paused ? 'no-change' : undefined;
    case 'resume':
      return paused ? undefined : 'no-change';
    case 'run':
      if (context.state.governance.paused) return 'employee-paused';
      if (change.dry && spec.kind !== 'brief' && spec.kind !== 'task') return 'no-dry-run';
      return asked.length < MAX_RUNS_WAITING ? undefined : 'too-many-runs';
    case 'resume_run':
      return run?.id === change.runId && run.phase === 'over_budget' ? undefined : 'run-not-paused';
    case 'note':
      return entryOf(sourcesOf(spec), change.source) ? undefined : 'unknown-source';
    case 'prefer':
      return undefined;
  }
}

function execute(
  context: ActionContext,
  { routine, change }: ChangeRoutine,
  decision?: Decision,
): ActionResult {
  const { state, emit, party, locale } = context;
  // It may have gone while an approval waited.
  const { spec, gone } = state.routines.all.get(routine) ?? {};
  if (gone !== false) return { facts: [], lines: [] };
  const say = messages[locale.language];
  switch (change.kind) {
    case 'pause':
      return {
        facts: [emit('routine.paused', { routine })],
        lines: [say.paused({ name: routine })],
      };
    case 'resume':
      return {
        facts: [emit('routine.resumed', { routine })],
        lines: [say.resumed({ name: routine })],
      };
    case 'delete': {
      const removed = emit('routine.removed', { routine, reason: 'asked' });
      return { facts: [removed], lines: [say.removed({ name: routine })] };
    }
    case 'run': {
      const { runId, dry } = change;
      // A conversation that asks for a run hears how it went.
      const replyTo = decision?.data.turn && party;
      const asked = emit('run.asked', { routine, runId, dry, replyTo });
      return {
        facts: [asked],
        lines: [dry ? say.dryRun({ name: routine }) : say.running({ name: routine })],
      };
    }
    case 'resume_run': {
      const resumed = emit('run.resumed', { routine, runId: change.runId });
      return { facts: [resumed], lines: [say.goesOn({ name: routine })] };
    }
    case 'prefer': {
      const adjusted = emit('routine.adjusted', { routine, preferences: change.preferences });
      return { facts: [adjusted], lines: [say.adjusted({ name: routine })] };
    }
    case 'move': {
      const { schedule } = change;
      const nextAt = nextRunOf(context, { ...spec, schedule });
      return {
        facts: [emit('routine.adjusted', { routine, preferences: {}, schedule })],
        lines: [
          say.moved({ name: routine, rhythm: describeRhythm({ schedule }, locale) }),
          ...(nextAt === undefined ? [] : [say.nextRun({ at: describeInstant(nextAt, locale) })]),
        ],
      };
    }
    case 'note': {
      const { source, text } = change;
      const noted = emit('routine.noted', { routine, source, text });
      return { facts: [noted], lines: [say.noted({ name: routine, source })] };
    }
  }
}
