import { entryOf } from '@onduty/kernel';
import { maskSecrets } from '@onduty/secrets';
import type { Notes } from './notes.js';
import type { Agent, OpenClaw, Provider } from './openclaw.js';
import { KNOWN_PROVIDERS } from './providers.js';
import { isReference, secretsIn } from './secrets.js';

interface Endpoint {
  provider: string;
  model: string;
  baseUrl?: string;
  apiKey?: string;
}

const PROVIDER_OF_API = {
  'openai-completions': 'openai',
  'openai-responses': 'openai',
  ollama: 'openai',
  'anthropic-messages': 'anthropic',
};
const BUILT_IN = { openai: /^gpt-/, anthropic: /^claude-/ };

/** An agent's `model` for `employee.yaml`: the first two of its models that Onduty can call. */
export function modelOf(openClaw: OpenClaw, agent: Agent, notes: Notes) {
  const inherited = openClaw.settings.agents.defaults.model;
  const own = agent.model;
  const primary = own?.primary ?? inherited?.primary;
  const fallbacks = own?.fallbacks ?? (own?.primary ? [] : inherited?.fallbacks) ?? [];

  const endpoints: Endpoint[] = [];
  for (const name of primary ? [primary, ...fallbacks] : []) {
    if (endpoints.length === 2) {
      notes.leftBehind.add(`the model ${name}: there is room for only one fallback`);
      continue;
    }
    const endpoint = endpointOf(openClaw, name, notes);
    if (endpoint) endpoints.push(endpoint);
    else notes.leftBehind.add(`the model ${name}: no OpenAI or Anthropic endpoint is given for it`);
  }

  const [first, fallback] = endpoints;
  if (!first)
    notes.toDo.add(`Choose a model for ${agent.id}, since none of its own was carried over`);
  return first && { ...first, fallback };
}

function endpointOf(openClaw: OpenClaw, named: string, notes: Notes): Endpoint | undefined {
  const [name = '', ...rest] = fullNameOf(openClaw, named).split('/');
  const model = rest.join('/');
  const configured = entryOf(openClaw.settings.models.providers, name) ?? {};
  const { api, baseUrl } = addressOf(name, configured);

  const isBuiltIn = Object.hasOwn(BUILT_IN, name);
  const custom = baseUrl ? entryOf(PROVIDER_OF_API, api) : undefined;
  const provider = isBuiltIn ? name : custom;
  if (!provider || !model) return undefined;

  const needsKey = configured.apiKey !== undefined || isBuiltIn || !isLocal(baseUrl);
  return {
    provider,
    model,
    baseUrl: baseUrl ? urlOf(openClaw, name, baseUrl, notes) : undefined,
    apiKey: needsKey ? keyOf(name, configured.apiKey, notes) : undefined,
  };
}

function addressOf(name: string, { api = 'openai-completions', baseUrl }: Provider) {
  if (!baseUrl)
    return { api: 'openai-completions', baseUrl: entryOf(KNOWN_PROVIDERS, name)?.baseUrl };
  if (api === 'ollama') return { api, baseUrl: baseUrl.replace(/(\/v1)?\/?$/, '/v1') };
  if (api === 'openai-responses') return { api, baseUrl: baseUrl.replace(/\/?$/, '/responses') };
  return { api, baseUrl };
}

/** `provider/model`, from that, an alias, or a name that only one provider's models have. */
function fullNameOf({ settings }: OpenClaw, name: string): string {
  if (name.includes('/')) return name;
  const models = Object.entries(settings.agents.defaults.models ?? {});
  const [aliased] =
    models.find(([, { alias }]) => alias?.toLowerCase() === name.toLowerCase()) ?? [];
  const [maker = ''] = Object.entries(BUILT_IN).find(([, family]) => family.test(name)) ?? [];
  return aliased ?? `${maker}/${name}`;
}

function isLocal(baseUrl = ''): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(URL.parse(baseUrl)?.hostname ?? '');
}

function urlOf({ settings }: OpenClaw, provider: string, url: string, notes: Notes): string {
  const mayHoldSecret = /[@?]/.test(url) || maskSecrets(url, secretsIn(settings)) !== url;
  if (!mayHoldSecret) return url;
  const variable = variableFor(provider, 'BASE_URL');
  notes.toDo.add(
    `Set ${variable} to the baseUrl of ${provider}. It may hold a secret, and was not copied`,
  );
  return `\${${variable}}`;
}

function keyOf(provider: string, key: Provider['apiKey'], notes: Notes): string {
  const given = typeof key === 'object' && key.source === 'env' ? `\${${key.id}}` : key;
  const kept = typeof given === 'string' && isReference(given) ? given.slice(2, -1) : undefined;
  const variable =
    kept ?? entryOf(KNOWN_PROVIDERS, provider)?.variable ?? variableFor(provider, 'API_KEY');
  notes.toDo.add(`Set ${variable} to the key for ${provider}. No key was copied`);
  return `\${${variable}}`;
}

/** A variable's name cannot start with a digit. */
function variableFor(provider: string, what: string): string {
  return `${provider.toUpperCase().replace(/\W/g, '_').replace(/^\d/, '_$&')}_${what}`;
}
