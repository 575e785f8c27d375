import { platformNamed } from '@onduty/channels/platforms';
import {
  endpointsOf,
  entryOf,
  referencesIn,
  sourceOfTool,
  sourcesOf,
  type EmployeeConfig,
  type Endpoint,
  type Runner,
  type Source,
} from '@onduty/kernel';
import type { Assignment } from '@onduty/tasks';
import { ConfigError } from './config-error.js';
import { endpointsIn } from './endpoints.js';
import { templatesOf } from './templates.js';

type Texts = (string | undefined)[];

export const REFERENCE = /\$\{([A-Za-z_]\w*)\}/g;

/** Replaces each `${NAME}` with that variable, which must be set and not empty. */
export function expandReferences(text: string, env: NodeJS.ProcessEnv): string {
  return text.replace(REFERENCE, (_reference, name: string) => {
    const value = entryOf(env, name);
    if (!value) throw new ConfigError(`The environment variable ${name} is not set, or is empty`);
    return value;
  });
}

export function variablesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].map(([, name = '']) => name);
}

/** Masking a port or a scheme would hide ordinary words and numbers in what people write. */
const PORT_OR_SCHEME = /^(\d{1,5}|https?)$/i;

/** The values behind an employee's secrets, keys and URLs, longest first, for masking. */
export function referencedSecrets(config: EmployeeConfig, env: NodeJS.ProcessEnv): string[] {
  const { webhook } = config.channels;
  const models = [
    ...endpointsIn(config, config.model).map(({ endpoint }) => endpoint),
    ...(config.transcription ? [config.transcription] : []),
  ];
  const runners = Object.values(config.executors).map(({ runner }) => runner);
  const keys = [webhook?.secret, ...channelSecrets(config), ...models.map(({ apiKey }) => apiKey)];
  const ofTools = Object.values(config.tools).flatMap((tool) => referencesIn(sourceOfTool(tool)));
  const others = [
    webhook?.url,
    ...routineTemplates(config),
    ...ofTools,
    ...workTemplates(models, runners),
  ];
  return valuesBehind(keys, others, env);
}

function routineTemplates({ routines, fromChat }: EmployeeConfig): Texts {
  const ofRoutines = Object.values(routines).flatMap((spec) =>
    spec.kind === 'diary' ? spec.url : Object.values(sourcesOf(spec)).flatMap(referencesIn),
  );
  return [...ofRoutines, fromChat.github?.token];
}

/** An app's id is no secret, and masking it would spoil links. */
function channelSecrets({ accounts, robots, events }: EmployeeConfig): Texts {
  const ofAccounts = Object.entries(accounts).flatMap(([name, { settings }]) =>
    Object.entries(settings).flatMap(([key, text]) =>
      platformNamed(name)?.settings[key]?.kind === 'secret' ? text : [],
    ),
  );
  return [
    ...ofAccounts,
    ...Object.values(robots).flatMap(({ url, secret }) => [url, secret]),
    ...Object.values(events).map(({ secret }) => secret),
  ];
}

/** The same for one attempt at a task. */
export function assignedSecrets({ runner, model }: Assignment, env: NodeJS.ProcessEnv): string[] {
  const models = model ? endpointsOf(model) : [];
  const keys = models.map(({ apiKey }) => apiKey);
  return valuesBehind(keys, workTemplates(models, [runner]), env);
}

/** The same for one read of a source. */
export function sourceSecrets(source: Source, env: NodeJS.ProcessEnv): string[] {
  return valuesBehind([], referencesIn(source), env);
}

function workTemplates(models: Pick<Endpoint, 'baseUrl'>[], runners: Runner[]): Texts {
  const ofRunners = runners.flatMap(templatesOf).map(({ text }) => text);
  return [...models.map(({ baseUrl }) => baseUrl), ...ofRunners];
}

function valuesBehind(secrets: Texts, others: Texts, env: NodeJS.ProcessEnv): string[] {
  const valuesIn = (text = '') => variablesIn(text).map((name) => entryOf(env, name)?.trim() ?? '');
  const values = new Set([
    ...secrets.flatMap(valuesIn),
    ...others.flatMap(valuesIn).filter((value) => !PORT_OR_SCHEME.test(value)),
  ]);
  values.delete('');
  return [...values].sort((one, other) => other.length - one.length);
}
