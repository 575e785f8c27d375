import { homedir } from 'node:os';
import { join } from 'node:path';

/** In seconds. A request for permission may wait for a night, and nothing else waits at all. */
const A_DAY = 86_400;
const BRIEFLY = 3;

export interface Agent {
  title: string;
  settingsFile: () => string;
  hooks: Record<string, { timeout: number; matcher?: string }>;
  /** It shows its own prompt only once the hook has ended, and not beside it. */
  promptsAfterHook: boolean;
}

const COMMON_HOOKS = {
  PermissionRequest: { timeout: A_DAY },
  Stop: { timeout: BRIEFLY },
  UserPromptSubmit: { timeout: BRIEFLY },
  SessionEnd: { timeout: BRIEFLY },
};

export const AGENTS = {
  'claude-code': {
    title: 'Claude Code',
    settingsFile: () =>
      join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json'),
    hooks: {
      ...COMMON_HOOKS,
      // It leaves the hook running when its own prompt is answered, and this says that it was.
      PostToolBatch: { timeout: BRIEFLY },
      StopFailure: { timeout: BRIEFLY },
      // For the prompts that no PermissionRequest announces.
      Notification: { timeout: BRIEFLY, matcher: 'permission_prompt|elicitation_dialog' },
    },
    promptsAfterHook: false,
  },
  codex: {
    title: 'Codex',
    settingsFile: () => join(process.env.CODEX_HOME || join(homedir(), '.codex'), 'hooks.json'),
    hooks: COMMON_HOOKS,
    promptsAfterHook: true,
  },
} satisfies Record<string, Agent>;

export type AgentName = keyof typeof AGENTS;

export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];
