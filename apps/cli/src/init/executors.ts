export interface ExecutorPreset {
  name: string;
  title: string;
  /** Its key under `executors`. */
  key: string;
  description: string;
  /** The only host that it may reach. */
  host: string;
  /** The variable in which it looks for that host's API key. */
  keyVariable: string;
}

export const EXECUTORS: ExecutorPreset[] = [
  {
    name: 'claude-code',
    title: 'Claude Code (needs "claude" on the PATH, and an Anthropic API key)',
    key: 'coder',
    description: 'Writes and runs code',
    host: 'api.anthropic.com',
    keyVariable: 'ANTHROPIC_API_KEY',
  },
];

/** For `employee.yaml`. Each task needs an approval, and the program never holds the key. */
export function executorsWith(preset: ExecutorPreset, apiKey: string): object {
  const { name, key, description, host, keyVariable } = preset;
  return {
    [key]: {
      kind: 'command',
      preset: name,
      description,
      level: 'L3',
      env: { [keyVariable]: apiKey },
      sandbox: { hosts: [host], credentials: { [keyVariable]: host } },
    },
  };
}
