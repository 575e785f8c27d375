import { typeOf, type Action, type ActionTool, type Tool } from '@onduty/kernel';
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

function toolWith(tools: ActionTool<Action>[]): Tool {
  const actions = tools.map(({ schema }) => schema);
  const offered = Proposal.extend({ actions: z.array(z.union(actions)).optional() });
  const schema = toolSchemaOf(offered, shorten);
  return { name: 'decide', description: 'Say what you do in this turn.', schema };
}

const WITH_TASKS = toolWith(TOOLS);
const WITHOUT_TASKS = toolWith(TOOLS.filter(({ needsExecutors }) => !needsExecutors));

/** What a model is shown of a `Proposal`. */
export function decideTool({ hasExecutors }: { hasExecutors: boolean }): Tool {
  return hasExecutors ? WITH_TASKS : WITHOUT_TASKS;
}
