import {
  ANYONE,
  LookupFailed,
  mapValues,
  read,
  sourceOfTool,
  type EmployeeConfig,
  type Fields,
  type Found,
  type ListedTool,
  type Lookup,
  type LookupContext,
  type LookupDefinition,
  type SourceOf,
  type ToolParameter,
} from '@onduty/kernel';
import { isAmong, memberOf } from '@onduty/people';
import { z } from 'zod';
import { parameterThatMayLeak, serverOf } from './tool-arguments.js';

declare module '@onduty/kernel' {
  interface Reads {
    tool: { query: SourceOf<'mcp'>; result: { text: string; isError: boolean } };
  }
}

/** So that no tool can take the name of another look-up. */
const PREFIX = 'mcp_';

const SCHEMAS: Record<ToolParameter['type'], z.ZodType> = {
  string: z.string(),
  integer: z.int(),
  number: z.number(),
  boolean: z.boolean(),
  array: z.array(z.string()),
};

const lookups = new WeakMap<EmployeeConfig['tools'], LookupDefinition<Fields>[]>();

/** A look-up for each MCP tool that the policy lists. */
export function listedTools({ tools }: EmployeeConfig): LookupDefinition<Fields>[] {
  const made = lookups.get(tools) ?? Object.entries(tools).map(lookupOf);
  lookups.set(tools, made);
  return made;
}

function lookupOf([name, tool]: [string, ListedTool]): LookupDefinition<Fields> {
  return {
    name: PREFIX + name,
    description: tool.description,
    schema: z.object(mapValues(tool.parameters, schemaOf)),
    run: (context, fields) => call(context, tool, fields),
  };
}

function schemaOf({ type, description, enum: values, optional }: ToolParameter): z.ZodType {
  const value = values ? z.enum(values) : SCHEMAS[type];
  const described = description === undefined ? value : value.describe(description);
  return optional ? described.optional() : described;
}

function* call(context: LookupContext, tool: ListedTool, fields: Fields): Lookup<Found> {
  checkReaders(context, tool);
  const leaking = parameterThatMayLeak(context, tool, fields);
  if (leaking !== undefined) {
    throw new LookupFailed(
      `This turn has read outside text, so "${leaking}" must be copied exactly from the speaker's new messages, or from what this server has answered. If that will not do, ask the speaker to write it.`,
    );
  }

  const { text, isError } = yield* read('tool', sourceOfTool(tool, fields));
  // A tool's error is its own words too, so it is no `LookupFailed`.
  return {
    data: isError ? { error: text } : { text },
    isOutsideText: true,
    answeredBy: isError ? undefined : { server: serverOf(tool), text },
  };
}

/** A group hears the answer, so it may use only what is open to the whole team. */
function checkReaders({ state, trigger }: LookupContext, { allow }: ListedTool): void {
  if (allow?.includes(ANYONE)) return;
  const { speaker, address } = trigger.turn;
  const isAllowed = allow
    ? isAmong(state.config, speaker.person, allow)
    : memberOf(state.config, speaker.person) !== undefined;
  if (!isAllowed) {
    throw new LookupFailed('The speaker may not use this tool. Your manager decides who may.');
  }
  if (allow && address.group) {
    throw new LookupFailed('This tool is not for everybody. The speaker can ask in a direct chat.');
  }
}
