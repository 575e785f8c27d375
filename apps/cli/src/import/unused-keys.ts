import { entryOf } from '@onduty/kernel';
import type { OpenClaw } from './openclaw.js';

/** `true` for a key that is carried over, and `*` for any name. */
interface Used {
  [key: string]: Used | true;
}

const INHERITED: Used = {
  workspace: true,
  skills: true,
  model: { primary: true, fallbacks: true },
  subagents: { allowAgents: true },
};
const AGENT: Used = {
  ...INHERITED,
  id: true,
  default: true,
  name: true,
  description: true,
  identity: { name: true },
};
const SETTINGS: Used = {
  agents: {
    defaults: { ...INHERITED, userTimezone: true, models: { '*': { alias: true } } },
    entries: { '*': AGENT },
  },
  skills: { load: { extraDirs: true }, entries: { '*': { enabled: true } } },
  cron: { enabled: true, store: true },
  models: { providers: { '*': { api: true, baseUrl: true, apiKey: true } } },
};

/** The paths of the keys that have no place in Onduty, and never their values. */
export function unusedKeys({ settings }: OpenClaw): string[] {
  const { list, ...agents } = settings.agents;
  if (!list || agents.entries) return unusedIn(settings, SETTINGS, []);
  return [
    ...unusedIn({ ...settings, agents }, SETTINGS, []),
    ...list.flatMap((agent) => unusedIn(agent, AGENT, ['agents', 'list', agent.id])),
  ];
}

function unusedIn(value: unknown, used: Used, path: string[]): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const below = entryOf(used, key) ?? used['*'];
    if (below === undefined) return [...path, key].join('.');
    return below === true ? [] : unusedIn(inner, below, [...path, key]);
  });
}
