import { type Executor, Level, type Operation, RiskCategory, SOLE_OPERATION } from '@onduty/events';
import { z } from 'zod';
import { model } from './model.js';
import { RUNNERS } from './runners.js';
import { expecting, section, unlessEmpty } from './section.js';
import { listOf, named, oneOf, paragraph, text } from './values.js';

const RIGHTS = {
  level: oneOf(Level.options).optional(),
  category: oneOf(RiskCategory.options).optional(),
  allow: listOf(text).optional(),
  approvers: listOf(text).optional(),
};

/** Whatever is not said to be harmless waits for approval. */
function withDefaults(typed: Partial<Operation>): Operation {
  const level = typed.level ?? (typed.category === 'read' ? 'L0' : 'L3');
  const category = typed.category ?? (level === 'L0' ? 'read' : 'change');
  return { ...typed, level, category };
}

const operation = section({ ...RIGHTS, description: paragraph.optional() }).transform(withDefaults);

const kind = oneOf(Object.keys(RUNNERS) as (keyof typeof RUNNERS)[]);

const SHARED = {
  kind,
  description: paragraph.default(''),
  model,
  operations: unlessEmpty(named('operation', operation)),
  ...RIGHTS,
};

function executorWith(runnerKeys: (typeof RUNNERS)[keyof typeof RUNNERS]) {
  return section({ ...SHARED, ...runnerKeys }).transform((typed, context) => {
    const { description, model, operations, level, category, allow, approvers, ...runner } = typed;
    const rights = { level, category, allow, approvers };
    for (const [key, value] of Object.entries(rights)) {
      if (operations === undefined || value === undefined) continue;
      const message = 'expected under each operation, because this executor lists its operations';
      context.addIssue({ code: 'custom', path: [key], message });
    }
    return {
      description,
      model,
      operations: operations ?? { [SOLE_OPERATION]: withDefaults(rights) },
      runner,
    };
  });
}

/** The kind is read first, as it decides which other keys there are. */
const executor = z
  .looseObject({ kind }, expecting('indented "key: value" lines, such as "kind: command"'))
  .transform((typed, context): Executor => {
    const { data, error } = executorWith(RUNNERS[typed.kind]).safeParse(typed);
    for (const issue of error?.issues ?? []) context.addIssue({ ...issue });
    return error ? z.NEVER : data;
  });

export const executors = named('executor', executor);

export const subagents = section({ allowAgents: listOf(text).optional() });
