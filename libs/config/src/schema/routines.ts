import {
  DAY_MS,
  isRecord,
  MAX_BRIEF_LENGTH,
  MAX_SOURCES,
  MIN_POLL_MS,
  ROUTINE_DEFAULTS,
  sourceGrantsFor,
  toInstant,
  type RoutineGrant,
  type RoutineSpec,
} from '@onduty/kernel';
import { localTime, nextLocalTime, problemWithCron } from '@onduty/time';
import { z } from 'zod';
import { date } from './calendar.js';
import { count, money } from './numbers.js';
import { oneForm } from './runners.js';
import { token, url } from './secrets.js';
import { expecting, section, unlessEmpty } from './section.js';
import { allowedHost, source } from './sources.js';
import { duration, expiry, timeout } from './times.js';
import { flag, key, listOf, named, oneOf, paragraph, text, timezone } from './values.js';

const MAX_ROUTINES = 200;
const MAX_QUESTION = 500;

const cron = z
  .string(expecting('five fields in quotes, such as "0 8 * * *"'))
  .transform((typed) => typed.normalize('NFKC').trim().replace(/\s+/g, ' '))
  .superRefine((expression, context) => {
    const problem = problemWithCron(expression);
    if (problem) context.addIssue(problem);
  });

const COMMON = {
  title: text.optional(),
  to: text.optional(),
  timezone: timezone.optional(),
  until: date.optional(),
};

const READER = {
  focus: paragraph.optional(),
  preferences: text
    .regex(/^[^./\\][^/\\]*\.md$/, "expected the name of a .md file in the employee's folder")
    .optional(),
};

const SCHEDULED = {
  cron,
  workdays: flag.optional(),
  timeLimit: timeout.default(ROUTINE_DEFAULTS.timeLimitMs),
  catchUp: expiry.default(ROUTINE_DEFAULTS.catchUpMs),
  budget: section({ tokens: count.optional(), money: money.optional() }).prefault({}),
};

const every = duration
  .refine((ms) => ms >= MIN_POLL_MS, 'expected 5m or more')
  .default(ROUTINE_DEFAULTS.everyMs);
const leaveOut = listOf(text).optional();

const brief = section({
  ...COMMON,
  ...SCHEDULED,
  ...READER,
  sources: named('source', source).refine(
    (sources) => Object.keys(sources).length > 0 && Object.keys(sources).length <= MAX_SOURCES,
    `expected from 1 to ${MAX_SOURCES} sources`,
  ),
  leaveOut,
  length: count
    .refine((n) => n <= MAX_BRIEF_LENGTH, `expected at most ${MAX_BRIEF_LENGTH}`)
    .optional(),
  whenQuiet: oneOf(['silent', 'say']).optional(),
});

const task = section({
  ...COMMON,
  ...SCHEDULED,
  task: section({
    executor: key,
    goal: paragraph,
    operations: listOf(text).optional(),
    rollback: paragraph.optional(),
    definitionOfDone: paragraph.optional(),
  }),
  grant: key.optional(),
});

const watch = section({
  ...COMMON,
  ...READER,
  every,
  leaveOut,
  watch: source.refine(
    ({ kind }) => kind !== 'task' && kind !== 'chat',
    'expected any kind of source but a task or a chat',
  ),
});

const diary = section({ ...COMMON, ...READER, every, diary: url, before: timeout.optional() });

const collection = section({
  ...COMMON,
  cron,
  workdays: SCHEDULED.workdays,
  catchUp: SCHEDULED.catchUp,
  collect: section({
    question: paragraph.max(MAX_QUESTION, `expected at most ${MAX_QUESTION} characters`),
    from: listOf(key).optional(),
  }),
  before: timeout.optional(),
});

type Typed = z.output<typeof brief | typeof task | typeof collection | typeof watch | typeof diary>;

/** The key that says what it does decides which others there are. */
const routine = oneForm<Typed>([brief, task, watch, diary, collection], (typed) => {
  const has = (name: string) => isRecord(typed) && Object.hasOwn(typed, name);
  if (has('task')) return task;
  if (has('collect')) return collection;
  if (has('watch')) return watch;
  return has('diary') ? diary : brief;
});

export const routines = named('routine', routine).refine(
  (all) => Object.keys(all).length <= MAX_ROUTINES,
  `expected at most ${MAX_ROUTINES} routines`,
);

const repository = text.regex(/^[\w-]+\/(?:[\w.-]+|\*)$/, 'expected owner/name, or owner/*');

export const fromChat = section({
  allow: listOf(allowedHost).prefault([]),
  github: unlessEmpty(section({ token, repos: listOf(repository), who: listOf(text).optional() })),
});

/** The routines, the grants that they need, and the files that hold their preferences. */
export function routineConfigOf(typed: Record<string, Typed>, employeeZone: string) {
  const all = Object.entries(typed).map(([name, one]) => ({
    name,
    one,
    spec: specOf(one, one.timezone ?? employeeZone),
  }));
  const grants = all.flatMap(({ name, one, spec }): [string, RoutineGrant][] =>
    'grant' in one && one.grant !== undefined && spec.kind === 'task'
      ? [[one.grant, { routine: name, work: spec.work, schedule: spec.schedule }]]
      : [],
  );
  const routines = Object.fromEntries(all.map(({ name, spec }) => [name, spec]));
  return {
    routines,
    routineGrants: Object.fromEntries(grants),
    sourceGrants: sourceGrantsFor(routines),
    preferenceFiles: all.flatMap(({ name, one }) =>
      'preferences' in one && one.preferences ? { routine: name, file: one.preferences } : [],
    ),
  };
}

function specOf(typed: Typed, zone: string): RoutineSpec {
  const preferences = {
    focus: 'focus' in typed ? typed.focus : undefined,
    leaveOut: 'leaveOut' in typed ? typed.leaveOut : undefined,
    length: 'length' in typed ? typed.length : undefined,
    whenQuiet: 'whenQuiet' in typed ? typed.whenQuiet : undefined,
    until: typed.until && endOfDay(typed.until, zone),
  };
  const common = { title: typed.title, to: typed.to, preferences };

  if ('watch' in typed)
    return { kind: 'watch', ...common, everyMs: typed.every, source: typed.watch };
  if ('diary' in typed) {
    const { every: everyMs, diary: url, before: leadMs } = typed;
    return { kind: 'diary', ...common, everyMs, url, leadMs };
  }
  const { cron: expression, workdays, catchUp: catchUpMs } = typed;
  const schedule = { kind: 'cron', expression, zone, workdays } as const;
  if ('collect' in typed) {
    const { collect, before: leadMs = ROUTINE_DEFAULTS.leadMs } = typed;
    return { kind: 'collection', ...common, schedule, catchUpMs, leadMs, ...collect };
  }
  const { timeLimit, budget } = typed;
  const scheduled = {
    ...common,
    schedule,
    timeLimitMs: timeLimit,
    catchUpMs,
    budget,
  };
  return 'task' in typed
    ? { kind: 'task', ...scheduled, work: typed.task }
    : { kind: 'brief', ...scheduled, sources: typed.sources };
}

function endOfDay(day: string, zone: string): string {
  // From a time that is before the day's end in every zone.
  let midnight = Date.parse(day) - DAY_MS;
  while (localTime(midnight, zone).date <= day) midnight = nextLocalTime(midnight, 0, zone);
  return toInstant(midnight - 1);
}
