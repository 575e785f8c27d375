import {
  AgentPreset,
  DEFAULT_POOL,
  Level,
  mapValues,
  POOL_NAME,
  RiskCategory,
  SOLE_OPERATION,
  type Executor,
  type Operation,
  type Runner,
} from '@onduty/kernel';
import { z } from 'zod';
import { model } from './model.js';
import {
  oneForm,
  runnerOf,
  RUNNERS,
  verification,
  withoutShortName,
  type TypedRunner,
} from './runners.js';
import { checkCredentials, sandbox } from './sandbox.js';
import { expecting, section, unlessEmpty } from './section.js';
import { expiry, timeout } from './times.js';
import { listOf, named, oneOf, paragraph, text } from './values.js';

const RIGHTS = {
  level: oneOf(Level.options).optional(),
  category: oneOf(RiskCategory.options).optional(),
  allow: listOf(text).optional(),
  approvers: listOf(text).optional(),
};

/** Whatever is not said to be harmless waits for approval, except for asking a colleague. */
function withDefaults(typed: Partial<Operation>, kind: Runner['kind']): Operation {
  const usualLevel = kind === 'human' ? 'L1' : 'L3';
  const level = typed.level ?? (typed.category === 'read' ? 'L0' : usualLevel);
  const category = typed.category ?? (level === 'L0' ? 'read' : 'change');
  return { ...typed, level, category };
}

/** An executor's `allow` is for those of its operations that have none of their own. */
function withAllow(operations: Record<string, Operation>, allow: string[] | undefined) {
  if (!allow) return operations;
  return mapValues(operations, (one) => ({ ...one, allow: one.allow ?? allow }));
}

const KINDS = Object.keys(RUNNERS) as Runner['kind'][];

/** It becomes one token of a NATS subject. */
export const pool = text.regex(POOL_NAME, 'expected up to 64 of A-Z, a-z, 0-9, "_" and "-"');

/** The `env` of each program that it starts. */
function programEnvsOf(runner: TypedRunner): Record<string, string>[] {
  if (runner.kind === 'command' || runner.kind === 'acp') return [runner.env];
  if (runner.kind !== 'agent') return [];
  return Object.values(runner.mcp).flatMap((server) => ('env' in server ? [server.env] : []));
}

function executorOf(runnerKind: Runner['kind']): z.ZodType<Executor> {
  const operation = section({ ...RIGHTS, description: paragraph.optional() }).transform((typed) =>
    withDefaults(typed, runnerKind),
  );
  return section({
    kind: oneOf([runnerKind, ...(runnerKind === 'acp' ? AgentPreset.options : [])]),
    description: paragraph.default(''),
    model,
    keywords: listOf(text).prefault([]),
    pool: pool.default(DEFAULT_POOL),
    timeout: timeout.prefault(runnerKind === 'acp' ? '1h' : '15m'),
    deadline: expiry.prefault(runnerKind === 'acp' ? '7d' : '24h'),
    verify: verification.optional(),
    sandbox: sandbox.optional(),
    operations: unlessEmpty(named('operation', operation)),
    ...RIGHTS,
    ...RUNNERS[runnerKind],
  }).transform((typed, context) => {
    const { description, model, keywords, pool, timeout, deadline, verify, ...rest } = typed;
    const { operations, level, category, allow, approvers, sandbox, ...runner } = rest;
    const rights = { level, category, allow, approvers };
    for (const [key, value] of Object.entries({ level, category, approvers })) {
      if (operations === undefined || value === undefined) continue;
      const message = 'expected under each operation, because this executor lists its operations';
      context.addIssue({ code: 'custom', path: [key], message });
    }
    const envs = programEnvsOf(runner as TypedRunner);
    checkCredentials(sandbox, envs, context);
    if (sandbox !== undefined && envs.length === 0 && typeof verify !== 'object') {
      const message = 'has nothing to confine, because this executor runs no program';
      context.addIssue({ code: 'custom', path: ['sandbox'], message });
    }
    return {
      description,
      model,
      keywords,
      pool,
      timeoutMs: timeout,
      deadlineMs: deadline,
      verify,
      sandbox,
      operations: operations
        ? withAllow(operations, allow)
        : { [SOLE_OPERATION]: withDefaults(rights, runnerKind) },
      runner: runnerOf(runner as TypedRunner, context),
    };
  });
}

const withKind = z.looseObject(
  { kind: oneOf([...KINDS, ...AgentPreset.options]) },
  expecting('indented "key: value" lines, such as "kind: command"'),
);

/** The kind is read first, as it decides which other keys there are. */
const executor = oneForm<Executor>(KINDS.map(executorOf), (typed) => {
  const { data } = withKind.safeParse(withoutShortName(typed));
  const kind = KINDS.find((one) => one === data?.kind);
  return kind
    ? z.preprocess(withoutShortName, executorOf(kind))
    : withKind.transform(() => z.NEVER);
});

export const executors = named('executor', executor);

export const subagents = section({ allowAgents: listOf(text).optional() });
