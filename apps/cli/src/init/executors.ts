import type { AgentPreset } from '@onduty/kernel';

export interface ExecutorPreset {
  name: AgentPreset;
  title: string;
  /** Its key under `executors`. */
  key: string;
  /** The variable in which it looks for its API key. */
  keyVariable: string;
}

export const EXECUTORS: ExecutorPreset[] = [
  {
    name: 'claude-code',
    title:
      'Claude Code (needs "claude-agent-acp" on the PATH, Node.js 22 and an Anthropic API key)',
    key: 'coder',
    keyVariable: 'ANTHROPIC_API_KEY',
  },
  {
    name: 'codex',
    title: 'Codex (needs "codex-acp" on the PATH, and an OpenAI API key)',
    key: 'coder',
    keyVariable: 'OPENAI_API_KEY',
  },
];

/** For `employee.yaml`. A task changes only a branch of its own, so it needs no approval to start. */
export function executorsWith(
  preset: ExecutorPreset,
  apiKey: string,
  workspace: string | undefined,
): object {
  const { name, key, keyVariable } = preset;
  return {
    [key]: {
      kind: name,
      description: 'Writes and runs code',
      level: 'L1',
      workspace,
      env: { [keyVariable]: apiKey },
    },
  };
}
