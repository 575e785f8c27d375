import { typeOf, type Action, type ActionTool, type Tool } from '@onduty/kernel';
import { ProposedTask } from '@onduty/tasks';
import { z } from 'zod';
import { Proposal, TOOLS } from './proposal.js';
import { toolSchemaOf } from './tool-schema.js';

/** Written out, the action inside a request for approval would repeat five. Not every server follows a `$ref`. */
function shorten(source: z.core.$ZodType, schema: z.core.JSONSchema.BaseSchema): void {
  if (!(source instanceof z.ZodDiscriminatedUnion)) return;
  delete schema.oneOf;
  schema.type = 'object';
  const types = TOOLS.filter((tool) => tool.isRequestable).map((tool) => typeOf(tool.schema));
  schema.description = `One action: ${types.join(', ')}.`;
}

const NEW_TASK = ProposedTask.omit({ replaces: true });
const NEW_STEP = ProposedTask.omit({ report_to: true, subtasks: true, task_type: true });
const IN_A_REVIEW = ['SEND_MESSAGE', 'CREATE_TASK', 'UPDATE_TASK', 'REMEMBER', 'SCHEDULE_TIMER'];

function toolWith(tools: ActionTool<Action>[], task: z.ZodType = NEW_TASK): Tool {
  const actions = tools.map(({ schema }) => (schema === ProposedTask ? task : schema));
  const offered = Proposal.extend({ actions: z.array(z.union(actions)).optional() });
  const schema = toolSchemaOf(offered, shorten);
  return { name: 'decide', description: 'Say what you do in this turn.', schema };
}

const WITH_TASKS = toolWith(TOOLS);
const WITHOUT_TASKS = toolWith(TOOLS.filter(({ needsExecutors }) => !needsExecutors));

export const REVIEW_TOOL = toolWith(
  TOOLS.filter(({ schema }) => IN_A_REVIEW.includes(typeOf(schema))),
  NEW_STEP,
);

/** What a model is shown of a `Proposal`. */
export function decideTool({ hasExecutors }: { hasExecutors: boolean }): Tool {
  return hasExecutors ? WITH_TASKS : WITHOUT_TASKS;
}
