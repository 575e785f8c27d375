import { dirname } from 'node:path';
import type { ToolCall } from '@onduty/kernel';
import type { Program } from '@onduty/sandbox';
import { keysOf, PRESETS, sandboxOf } from './presets.js';
import { NO_GIT_HOOKS } from './variables.js';
import type { Work } from './work.js';

/** Whether an approved call of the agent's own can be made only once its sandbox is widened. */
export function needsWiderSandbox({ tool }: ToolCall): boolean {
  return tool !== 'read' && tool !== 'search';
}

/** The agent's process. It changes only its tree and its home, unless it is widened for a call. */
export function agentProgram(work: Work, widenedFor?: ToolCall): Program {
  const { runner, attempt, directory, folder, place, tools } = work;
  const { preset, command } = runner;
  const { workerEnv } = attempt.confinement;
  const given = attempt.environment(runner.env);
  // With no key it needs its login, which is in the home folder, or in macOS's keychain by name.
  const hasLogin = preset && keysOf(preset, given).length === 0;
  const user = { HOME: hasLogin ? workerEnv.HOME : folder.home, USER: workerEnv.USER };
  const { worktree } = folder.saved;
  const roots = [place.cwd, place.root, ...(worktree ? [dirname(worktree.repository)] : [])];
  const settings = preset && PRESETS[preset].env(given, roots, tools.config);

  const policy = sandboxOf(preset, given, attempt.assignment.sandbox);
  const isOnline = widenedFor && !['edit', 'delete', 'move'].includes(widenedFor.tool);
  const sandbox = policy && {
    ...policy,
    writes: [...(policy.writes ?? []), ...place.writes],
    hosts: policy.hosts && isOnline ? ['*'] : policy.hosts,
  };
  return {
    command,
    directory,
    cwd: place.cwd,
    env: { ...user, ...given, ...settings, ...(widenedFor && NO_GIT_HOOKS) },
    confinement: {
      sandbox,
      writes: widenedFor !== undefined && widenedFor.tool !== 'fetch',
      workerEnv,
      own: [...place.own, folder.home, tools.path],
      readOnly: place.readOnly,
    },
  };
}
