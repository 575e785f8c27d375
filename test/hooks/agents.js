import { execFileSync } from 'node:child_process';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/processes.js';

const { AGENTS_DIR, HOME, PATH } = process.env;
if (!AGENTS_DIR || Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('Real agents run only in the namespaces of "npm run test:hooks"');
}

export const PROJECT = join(HOME, 'shop');

export function write(path, text, mode) {
  mkdirSync(dirname(join(HOME, path)), { recursive: true });
  writeFileSync(join(HOME, path), text, { mode });
}

export const AGENTS = {
  'claude-code': {
    program: join(
      AGENTS_DIR,
      `node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    ),
    flags: ['--permission-mode', 'default'],
    prompt: 'Do you want to proceed',
    shell: (command) => ({ name: 'Bash', arguments: JSON.stringify({ command }) }),
    configure(modelUrl) {
      const env = { ANTHROPIC_BASE_URL: modelUrl, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
      const projects = { [PROJECT]: { hasTrustDialogAccepted: true } };
      write('.claude/settings.json', JSON.stringify({ apiKeyHelper: 'echo dummy', env }, null, 2));
      write('.claude.json', JSON.stringify({ hasCompletedOnboarding: true, projects }));
    },
  },
  codex: {
    program: join(AGENTS_DIR, 'node_modules/.bin/codex'),
    flags: [],
    prompt: 'Would you like to run',
    shell: (cmd) => ({
      name: 'exec_command',
      arguments: JSON.stringify({
        cmd,
        sandbox_permissions: 'require_escalated',
        justification: 'May I?',
      }),
    }),
    configure(modelUrl) {
      write(
        '.codex/config.toml',
        [
          'model = "mock"',
          'model_provider = "mock"',
          'approval_policy = "on-request"',
          'sandbox_mode = "read-only"',
          `model_providers.mock = { name = "mock", base_url = "${modelUrl}/v1", wire_api = "responses" }`,
          `projects."${PROJECT}".trust_level = "trusted"`,
        ].join('\n'),
      );
    },
  },
};

let terminals = 0;

/** An agent in a terminal, as a person starts it. */
export function openTerminal({ program, flags }, task) {
  const socket = join(HOME, `tmux-${++terminals}`);
  const env = { HOME, PATH: `${HOME}/bin:${PATH}`, LANG: 'C.UTF-8' };
  const tmux = (...args) =>
    execFileSync('tmux', ['-S', socket, ...args], { env, encoding: 'utf8' });
  tmux('new-session', '-d', '-x', '120', '-y', '40', '-c', PROJECT, program, ...flags, task);
  const device = tmux('display-message', '-p', '#{pane_tty}').trim();

  const terminal = {
    screen: () => tmux('capture-pane', '-p'),
    press: (...keys) => tmux('send-keys', ...keys),
    shows: (words) =>
      until(`"${words}" on the screen`, () => terminal.screen().includes(words), 20).catch(
        (error) => {
          throw new Error(`${error.message}\n${terminal.screen()}`);
        },
      ),
    /** The agents ignore keys for a moment after a dialog opens. */
    async answer(dialog, ...keys) {
      await terminal.shows(dialog);
      await sleep(1000);
      terminal.press(...keys);
    },
    /** As if nothing had been typed for ten minutes. */
    walkAway: () => utimesSync(device, new Date(Date.now() - 600_000), new Date()),
    close: () => tmux('kill-server'),
  };
  return terminal;
}
