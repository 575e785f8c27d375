import type { Finding } from '@onduty/channels';
import { readSettings } from '@onduty/config';
import { entryOf, isRecord, sourceOfTool, type ListedTool } from '@onduty/kernel';
import { describeTool, type ToolDefinition } from '@onduty/sources';
import { stringify } from 'yaml';

const TIME_LIMIT_MS = 30_000;

/** Holds what the policy says of a tool to what its server says. It does not call the tool. */
export async function checkTool(listed: ListedTool, env: NodeJS.ProcessEnv): Promise<Finding[]> {
  if (listed.pool !== readSettings(env).ONDUTY_POOL) {
    const fix = `Run doctor where its workers are, with ONDUTY_POOL=${listed.pool}.`;
    return [
      { status: 'warning', what: `It runs in the pool ${listed.pool}, and was not tried`, fix },
    ];
  }

  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const answer = await describeTool(sourceOfTool(listed), { env, now: Date.now, signal });
  if (!answer.ok) {
    return [
      { status: 'problem', what: `It cannot be used: ${answer.reason}`, fix: remedyFor(listed) },
    ];
  }

  const { annotations, inputSchema } = answer.definition;
  const readOnly: Finding = annotations?.readOnlyHint
    ? { status: 'ok', what: 'Its server has it, and says that it only reads' }
    : {
        status: 'warning',
        what: 'Its server has it, but does not say that it only reads',
        fix: 'Make sure that it changes nothing, since a model calls it with no approval.',
      };
  const fix = `Its server takes ${signatureOf(inputSchema)}`;
  return [
    readOnly,
    ...mismatchesOf(listed, inputSchema).map((what): Finding => ({ status: 'problem', what, fix })),
  ];
}

function remedyFor({ server }: ListedTool): string {
  return 'url' in server
    ? 'Check its "tool", and its server\'s "url" and "headers".'
    : `Check its "tool", and that "${server.command.join(' ')}" is installed and starts.`;
}

type InputSchema = ToolDefinition['inputSchema'];

function mismatchesOf(listed: ListedTool, { properties, required = [] }: InputSchema): string[] {
  const { parameters, arguments: fixed = {} } = listed;
  const missing = required.filter(
    (name) => !Object.hasOwn(fixed, name) && entryOf(parameters, name)?.optional !== false,
  );
  const given = [
    ...Object.entries(parameters).map(([name, { type }]) => ({ name, type })),
    ...Object.entries(fixed).map(([name, value]) => ({ name, type: typeOfValue(value) })),
  ];
  return [
    ...missing.map((name) => `It needs "${name}" in every call`),
    ...given.flatMap(({ name, type }) => {
      if (properties && !Object.hasOwn(properties, name)) return `It takes no "${name}"`;
      const wanted = typeIn(properties?.[name]) ?? type;
      const fits = wanted === type || (wanted === 'number' && type === 'integer');
      return fits ? [] : `It wants "${name}" as ${wanted}, not as ${type}`;
    }),
  ];
}

function typeOfValue(value: unknown): string {
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

/** Undefined where a property may have several types. */
function typeIn(property: unknown): string | undefined {
  return isRecord(property) && typeof property.type === 'string' ? property.type : undefined;
}

/** One line that can be pasted into `employee.yaml`. */
function signatureOf({ properties = {}, required = [] }: InputSchema): string {
  const parameters = Object.entries(properties).map(
    ([name, property]) =>
      [name, { type: typeIn(property), optional: !required.includes(name) || undefined }] as const,
  );
  const options = { collectionStyle: 'flow', lineWidth: 0 } as const;
  return `parameters: ${stringify(Object.fromEntries(parameters), options).trim()}`;
}
