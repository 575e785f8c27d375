import { typeOf, type Action, type ActionTool, type Tool } from '@onduty/kernel';
import { z } from 'zod';
import { Proposal, TOOLS } from './proposal.js';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** The parser enforces these. Here they cost tokens, and llama.cpp cannot build a grammar from them. */
const LIMITS = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minimum', 'maximum'] as const;

function shorten(source: z.core.$ZodType, schema: JsonSchema): void {
  for (const keyword of [...LIMITS, 'default']) Reflect.deleteProperty(schema, keyword);

  // Written out, this would repeat five actions. Not every server follows a `$ref`.
  if (source instanceof z.ZodDiscriminatedUnion) {
    delete schema.oneOf;
    schema.type = 'object';
    const types = TOOLS.filter((tool) => tool.isRequestable).map((tool) => typeOf(tool.schema));
    schema.description = `One action: ${types.join(', ')}.`;
  }
}

function toolWith(tools: ActionTool<Action>[]): Tool {
  const actions = tools.map(({ schema }) => schema);
  const offered = Proposal.extend({ actions: z.array(z.union(actions)).optional() });
  const schema = z.toJSONSchema(offered, {
    io: 'input',
    override: ({ zodSchema, jsonSchema }) => shorten(zodSchema, jsonSchema),
  });
  delete schema.$schema;
  return { name: 'decide', description: 'Say what you do in this turn.', schema };
}

const WITH_TASKS = toolWith(TOOLS);
const WITHOUT_TASKS = toolWith(TOOLS.filter(({ needsExecutors }) => !needsExecutors));

/** What a model is shown of a `Proposal`. It is kept short, so that a small model can follow it. */
export function decideTool({ hasExecutors }: { hasExecutors: boolean }): Tool {
  return hasExecutors ? WITH_TASKS : WITHOUT_TASKS;
}
