import { TOOLS } from '@onduty/employee';
import {
  DecisionKind,
  Language,
  Level,
  Outcome,
  RiskCategory,
  TOOL_NAME,
  typeOf,
} from '@onduty/kernel';
import { canonicalZone, findWhen, resolveWhen } from '@onduty/time';
import { z } from 'zod';

/** In an earlier conversation, the employee itself. */
export const EMPLOYEE = 'you';

/** As a model names them. */
const ActionName = z.enum(TOOLS.map(({ schema }) => typeOf(schema)));

const text = z.string().trim().min(1, 'expected text, but it is empty');

function oneOrMore<Item extends z.ZodType>(item: Item) {
  return z.preprocess(
    (value): unknown => (typeof value === 'string' ? [value] : value),
    z.array(item).min(1),
  );
}

const instant = z.iso
  .datetime({ offset: true, error: 'expected an instant, such as 2027-01-04T10:00:00+08:00' })
  .transform(Date.parse);

const Operation = z.strictObject({
  level: Level,
  category: RiskCategory,
  description: text.optional(),
  allow: oneOrMore(text).optional(),
});

const Team = z.strictObject({
  name: text,
  role: text.optional(),
  timezone: text.refine(canonicalZone, 'expected an IANA time zone, such as Asia/Shanghai'),
  /** What its `AGENTS.md` would say. */
  instructions: text.optional(),
  manager: text,
  people: z.record(
    text,
    z.strictObject({ name: text.optional(), role: text.optional(), language: Language.optional() }),
  ),
  executors: z
    .record(text, z.strictObject({ description: text, operations: z.record(text, Operation) }))
    .default({}),
  skills: z.record(text, z.strictObject({ description: text, instructions: text })).default({}),
  /** Each takes a `query`, and always gives its `answer`. */
  tools: z
    .record(z.string().regex(TOOL_NAME), z.strictObject({ description: text, answer: text }))
    .default({}),
});
export type Team = z.infer<typeof Team>;

const Expectation = z.strictObject({
  decision: oneOrMore(DecisionKind),
  action: ActionName.optional(),
  executor: text.optional(),
  lookup: oneOrMore(text).optional(),
  says: oneOrMore(text).optional(),
  verdict: oneOrMore(Outcome).default(['allowed', 'needs_approval']),
});
export type Expectation = z.infer<typeof Expectation>;

const Earlier = z.strictObject({
  from: text,
  text,
  /** Why the employee said it. */
  reason: text.optional(),
  /** With these, the employee's message is a brief. */
  items: z.array(z.strictObject({ title: text, detail: text })).optional(),
});

/** `file` is a path from the suite's own folder. */
const Attachment = z.union([z.strictObject({ name: text, text }), z.strictObject({ file: text })]);

const Situation = z.strictObject({
  name: text,
  from: text.optional(),
  where: z.enum(['direct', 'group', 'overheard']).default('direct'),
  /** Said too long ago for the prompt, so only a look-up finds it. */
  history: z.array(z.strictObject({ from: text, at: instant, text })).default([]),
  earlier: z.array(Earlier).default([]),
  memories: z.array(text).default([]),
  tasks: z.array(z.strictObject({ title: text, executor: text, result: text })).default([]),
  /** The text at each URL. */
  pages: z.record(z.url(), text).default({}),
  commitments: z.array(z.strictObject({ description: text, due: text })).default([]),
  message: text,
  quoted: text.optional(),
  attachments: z.array(Attachment).default([]),
  expect: Expectation,
});
export type Situation = z.infer<typeof Situation>;

export const Suite = z.strictObject({
  now: instant,
  team: Team,
  situations: z.array(Situation).min(1).max(1000),
});
export type Suite = z.infer<typeof Suite>;

export interface Problem {
  path: PropertyKey[];
  message: string;
}

export function scheduleOf({ now, team }: Suite, words: string) {
  const found = findWhen(words, { answer: true });
  const resolution = found && resolveWhen(found.when, { now, zone: team.timezone });
  return resolution?.kind === 'at' ? resolution : undefined;
}

/** What no single key can show to be wrong. */
export function* problemsIn(suite: Suite): Generator<Problem> {
  const { team, situations } = suite;
  const people = Object.keys(team.people);
  yield* among(people, ['team', 'manager'], team.manager);
  if (people.includes(EMPLOYEE)) {
    yield { path: ['team', 'people', EMPLOYEE], message: 'this name stands for the employee' };
  }

  for (const [index, situation] of situations.entries()) {
    const { from, where, history, earlier, tasks, commitments, expect } = situation;
    const at = (...path: PropertyKey[]) => ['situations', index, ...path];
    yield* among(people, at('from'), from);
    yield* among(Object.keys(team.executors), at('expect', 'executor'), expect.executor);

    const present = where === 'direct' ? [from ?? team.manager] : people;
    for (const [line, said] of earlier.entries()) {
      yield* among([EMPLOYEE, ...present], at('earlier', line, 'from'), said.from);
    }
    for (const [line, said] of history.entries()) {
      yield* among(present, at('history', line, 'from'), said.from);
    }
    for (const [item, { executor }] of tasks.entries()) {
      yield* among(Object.keys(team.executors), at('tasks', item, 'executor'), executor);
    }
    for (const [item, { due }] of commitments.entries()) {
      if (scheduleOf(suite, due)) continue;
      const message = 'expected a time after "now", such as "tomorrow 15:00"';
      yield { path: at('commitments', item, 'due'), message };
    }
  }
}

function among(names: string[], path: PropertyKey[], name: string | undefined): Problem[] {
  if (name === undefined || names.includes(name)) return [];
  return [{ path, message: `"${name}" is not among: ${names.join(', ')}` }];
}
