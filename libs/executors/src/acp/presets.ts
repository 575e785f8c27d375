// The settings under which a known agent has no shell of its own, and obeys no settings in its tree.
import { Fields, isRecord, parseJson, type AgentPreset, type Sandbox } from '@onduty/kernel';
import type { ToolServer } from './tool-server.js';

interface Preset {
  /** The variables in which it looks for its model's key. */
  keys: string[];
  baseUrl: (env: NodeJS.ProcessEnv) => string;
  /** The mode in which it asks before each change. */
  mode: string;
  /** The repository's instructions, which it skips with the tree's other settings. */
  instructions: string[];
  env: (env: NodeJS.ProcessEnv, roots: string[], tools: ToolServer['config']) => NodeJS.ProcessEnv;
  meta?: Record<string, unknown>;
}

const RUN = 'mcp__onduty__run';
const DAY_SECONDS = 86_400;

const claudeCode: Preset = {
  keys: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'],
  baseUrl: (env) => env.ANTHROPIC_BASE_URL ?? 'https://api.anthropic.com',
  mode: 'default',
  instructions: ['CLAUDE.md', 'AGENTS.md'],
  env: () => ({ CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' }),
  meta: {
    claudeCode: {
      options: {
        tools: ['Read', 'Glob', 'Grep', 'Edit', 'Write', 'NotebookEdit'],
        allowedTools: [RUN],
        toolAliases: { Bash: RUN },
        settingSources: [],
        strictMcpConfig: true,
        allowDangerouslySkipPermissions: false,
      },
    },
  },
};

const codex: Preset = {
  keys: ['CODEX_API_KEY', 'OPENAI_API_KEY'],
  baseUrl: (env) => env.OPENAI_BASE_URL ?? 'https://api.openai.com/v1',
  mode: 'read-only',
  instructions: ['AGENTS.md'],
  env(env, roots, { name, command, args }) {
    const given = parseJson(env.CODEX_CONFIG ?? '{}', Fields);
    if (!given) throw new Error('CODEX_CONFIG is not a JSON object.');
    const key = codex.keys.find((variable) => env[variable]);
    // Its built-in provider opens a WebSocket, to which the sandbox's proxy cannot add the key.
    const provider = {
      name: 'OpenAI',
      base_url: codex.baseUrl(env),
      env_key: key,
      wire_api: 'responses',
    };
    const server = {
      command,
      args,
      required: true,
      tool_timeout_sec: DAY_SECONDS,
      default_tools_approval_mode: 'approve',
    };
    const features = isRecord(given.features) ? given.features : {};
    const config = {
      ...(key && { model_provider: 'onduty', model_providers: { onduty: provider } }),
      ...given,
      features: { ...features, shell_tool: false, unified_exec: false, hooks: false },
      web_search: 'disabled',
      projects: Object.fromEntries(roots.map((root) => [root, { trust_level: 'untrusted' }])),
      mcp_servers: { [name]: server },
    };
    return {
      CODEX_CONFIG: JSON.stringify(config),
      MODEL_PROVIDER: env.MODEL_PROVIDER ?? config.model_provider,
      INITIAL_AGENT_MODE: codex.mode,
      NO_BROWSER: '1',
    };
  },
};

export const PRESETS: Record<AgentPreset, Preset> = { 'claude-code': claudeCode, codex };

export function keysOf(preset: AgentPreset, env: NodeJS.ProcessEnv): string[] {
  return PRESETS[preset].keys.filter((name) => env[name]);
}

/** Unless the policy names hosts, an agent with a key reaches only its model, and never holds the key. */
export function sandboxOf(
  preset: AgentPreset | undefined,
  env: NodeJS.ProcessEnv,
  given: Sandbox = {},
): Sandbox {
  if (!preset || given === false || keysOf(preset, env).length === 0) return given;
  const { host } = new URL(PRESETS[preset].baseUrl(env));
  const credentials = Object.fromEntries(keysOf(preset, env).map((name) => [name, [host]]));
  return { hosts: [host], ...given, credentials: { ...credentials, ...given.credentials } };
}
