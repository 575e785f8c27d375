import { join } from '@onduty/i18n';
import {
  allow,
  id,
  Malformed,
  MAX_SOURCES,
  needsApproval,
  OwnPart,
  proposedName,
  proposedText,
  proposedTime,
  quoted,
  refuse,
  RoutineSpec,
  sourceFor,
  sourcesOf,
  type ActionContext,
  type ActionResult,
  type ApprovableDefinition,
  type ApprovalCard,
  type ApprovalView,
  type CardView,
  type ProposalContext,
  type RuleContext,
  type Ruling,
  type Source,
  type SpecOf,
} from '@onduty/kernel';
import { approversFor, nameOf, personOf } from '@onduty/people';
import { objectionToCollecting, peopleAsked, scheduleOf } from '@onduty/reminders';
import { asPlainText, shorten } from '@onduty/text';
import { describeDuration, describeInstant } from '@onduty/time';
import { z } from 'zod';
import { byLabel, mergeWatch, newRoutine, pollInterval, whenQuietFor } from '../chat/define.js';
import { objectionToSource, objectionToWork } from '../limits.js';
import { messages } from '../messages/index.js';
import { readsTalk } from '../parties.js';
import { linkOf, pullAt, pullAwaitedBy } from '../pulls.js';
import { describeRhythm, isTooFrequent, nextRunOf } from '../schedule.js';

const MAX_ROUTINES_EACH = 20;

const CreateRoutine = z.object({
  type: z.literal('CREATE_ROUTINE'),
  routine: id,
  spec: RoutineSpec,
});
type CreateRoutine = z.infer<typeof CreateRoutine>;

const ProposedRoutine = z.object({
  type: z.literal('CREATE_ROUTINE'),
  kind: z.enum(['brief', 'watch', 'task', 'merged']),
  title: proposedText(300),
  when: proposedTime.optional(),
  sources: z
    .array(proposedText(2000))
    .max(MAX_SOURCES)
    .optional()
    .describe('Links, or: tasks, commitments, spend, chat (to summarise this group).'),
  command: z.array(proposedText(2000)).min(1).max(50).optional(),
  executor: proposedName.optional(),
  focus: proposedText(2000).optional().describe('What matters, or the goal of the task.'),
});

export const createRoutine: ApprovableDefinition<CreateRoutine> = {
  schema: CreateRoutine,
  intention: (language) => messages[language].intentions.createRoutine(),
  tool: { schema: ProposedRoutine, resolve },
  approval: { lines: approvalLines, card: approvalCard },
  authorize,
  execute,

  subjects: (_, { routine }) => [`routine:${routine}`],
  label: ({ locale }) => messages[locale.language].labels.newRoutine(),
  summary: ({ routine }) => `set up the routine ${routine}`,
};

function resolve(
  context: ProposalContext,
  proposed: z.infer<typeof ProposedRoutine>,
): CreateRoutine {
  const { state, tick } = context;
  const schedule = proposed.when ? scheduleOf(context, proposed.when).recurrence : undefined;
  const { kind, title, focus, executor, command, sources: named = [] } = proposed;
  if (kind === 'merged') {
    const pull = named.length === 1 ? pullAt(named[0] ?? '') : undefined;
    if (!pull) throw new Malformed('"merged" needs the link of one pull request on GitHub.');
    return mergeWatch(state, pull, tick.newId());
  }
  const sources: Source[] = named.map(sourceNamed);
  if (command) sources.push({ kind: 'command', command });
  const [source, ...others] = sources;
  const seed = tick.newId();

  if (kind === 'watch') {
    if (!source || others.length > 0) throw new Malformed('A watch has exactly one source.');
    if (source.kind === 'chat') throw new Malformed('Only a brief can read "chat".');
    const everyMs = pollInterval(schedule?.kind === 'interval' ? schedule.everyMs : undefined);
    return newRoutine(state, { kind, title, source, everyMs, preferences: { focus } }, seed);
  }
  if (!schedule) throw new Malformed('"when" must repeat, such as "every weekday at 09:00".');
  if (kind === 'task') {
    if (executor === undefined) throw new Malformed('A task needs "executor".');
    return newRoutine(
      state,
      { kind, title, schedule, work: { executor, goal: focus ?? title } },
      seed,
    );
  }
  if (!source) throw new Malformed('A brief needs "sources".');
  const preferences = { focus, whenQuiet: whenQuietFor(sources) };
  return newRoutine(state, { kind, title, schedule, sources: byLabel(sources), preferences }, seed);
}

function sourceNamed(name: string): Source {
  if (name === 'chat') return { kind: 'chat' };
  const part = OwnPart.safeParse(name).data;
  const source = part ? { kind: 'own' as const, include: [part] } : sourceFor(name);
  if (!source)
    throw new Malformed(`${JSON.stringify(name)} is neither a link nor one of your own.`);
  return source;
}

/** A person's routine tells only the chat that they asked in, and never writes. */
function authorize(context: RuleContext, action: CreateRoutine): Ruling {
  const { state, decision, authority } = context;
  const { spec } = action;
  const { person, attended } = authority;
  if (!decision.data.turn || person === undefined) return refuse('needs-a-person');
  if (!attended || decision.origin.kind !== 'person') return refuse('unattended');
  if (!personOf(state.config, person)) return refuse('members-only');
  if (spec.to !== undefined || spec.kind === 'diary') return refuse('not-permitted');
  if (state.routines.all.has(action.routine)) return refuse('changed-twice');

  const sources = Object.values(sourcesOf(spec));
  const theirs = [...state.routines.all.values()].filter(
    ({ owner }) => owner?.recipient.person === person,
  );
  const asked = decision.data.actions.filter(({ type }) => type === 'CREATE_ROUTINE');
  if (theirs.length + asked.length > MAX_ROUTINES_EACH || sources.length > MAX_SOURCES) {
    return refuse('too-many-routines');
  }

  const [objection] = [
    isTooFrequent(context, spec) ? ('too-frequent' as const) : undefined,
    spec.kind === 'task' ? objectionToWork(context, spec.work) : undefined,
    spec.kind === 'collection' ? objectionToCollecting(state, person, spec.from) : undefined,
    ...sources.map((source) => objectionToSource(context, source)),
  ].filter((rule) => rule !== undefined);
  if (objection) return refuse(objection);

  const runsAProgram = sources.some(({ kind }) => kind === 'command');
  return runsAProgram ? needsApproval('level-L3', approversFor(context)) : allow('own-routine');
}

function execute(context: ActionContext, action: CreateRoutine): ActionResult {
  const { emit, party, locale } = context;
  const { routine, spec } = action;
  const say = messages[locale.language];
  const facts = [emit('routine.created', { routine, spec, owner: party })];
  const pull = pullAwaitedBy(spec);
  if (pull) {
    const rhythm = describeRhythm(spec, locale);
    return { facts, lines: [say.awaitsMerge({ link: linkOf(pull), name: routine, rhythm })] };
  }

  const firstAt = 'schedule' in spec ? nextRunOf(context, spec) : undefined;
  const { until } = spec.preferences;
  // "This repo" may have been taken for another.
  const places = Object.values(sourcesOf(spec)).flatMap(placeOf);
  return {
    facts,
    lines: [
      say.created({
        name: routine,
        rhythm: describeRhythm(spec, locale),
        what: shorten(spec.title ?? routine),
      }),
      ...(places.length > 0 ? [say.toRead({ source: places.join(' · ') })] : []),
      ...(spec.kind === 'collection' ? [collectionLine(context, spec)] : []),
      ...(readsTalk(spec) ? talkLines(context) : []),
      ...(firstAt === undefined ? [] : [say.firstRun({ at: describeInstant(firstAt, locale) })]),
      ...(until === undefined
        ? []
        : [say.ends({ at: describeInstant(Date.parse(until), locale) })]),
      ...(spec.kind === 'watch' ? [say.baseline()] : []),
    ],
  };
}

function collectionLine(
  { state, party, locale: { language } }: ActionContext,
  { from, leadMs }: SpecOf<'collection'>,
): string {
  const people = peopleAsked(state, party.recipient.person, from);
  const names = people.map((person) => nameOf(state.config, person));
  return messages[language].collects({
    names: join(names, 'and', language),
    lead: describeDuration(leadMs, language),
  });
}

function talkLines({ state, party, locale }: ActionContext): string[] {
  const say = messages[locale.language];
  const covers = say.coversTalk({ isGroup: party.address.group });
  return state.config.model ? [covers] : [covers, say.talkWithoutModel()];
}

function placeOf(source: Source): string[] {
  if (source.kind === 'github') return [`${source.repo} (${source.include.join(', ')})`];
  return 'url' in source ? [asPlainText(source.url)] : [];
}

/** A command is given word for word. */
function approvalLines({ locale }: ApprovalView, { routine, spec }: CreateRoutine): string[] {
  const say = messages[locale.language];
  const lineOf = (source: Source) =>
    source.kind === 'command'
      ? say.toRun({ command: quoted(source.command) })
      : say.toRead({ source: quoted(source) });
  return [
    say.toCreate({ name: quoted(routine), rhythm: describeRhythm(spec, locale) }),
    ...(spec.title ? [say.withTitle({ title: quoted(spec.title) })] : []),
    ...Object.values(sourcesOf(spec)).map(lineOf),
    ...(spec.kind === 'task' ? [say.toDo({ ...spec.work, goal: quoted(spec.work.goal) })] : []),
    ...(Object.values(spec.preferences).some(Boolean)
      ? [say.withPreferences({ preferences: quoted(spec.preferences) })]
      : []),
  ];
}

function approvalCard(
  { state, now, language }: CardView,
  { routine, spec }: CreateRoutine,
): ApprovalCard {
  const { title = routine, ...rest } = spec;
  const schedule = describeRhythm(spec, { now, language, zone: state.config.timezone });
  const json = JSON.stringify({ ...rest, schedule: undefined, everyMs: undefined });
  return { kind: 'routine', title, schedule, json };
}
