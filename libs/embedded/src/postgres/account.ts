import { spawnSync } from 'node:child_process';
import type { Executable } from '../programs/obtain.js';

/** How PostgreSQL is run, given that it refuses to run as root. */
export interface SystemUser {
  /** Who must own its files. */
  owner: { uid: number; gid: number };
  /** Who is spawned, if not the current user. */
  spawnAs?: { uid: number; gid: number };
  /** A command that changes the user and then runs the rest of its arguments. */
  wrapper: string[];
}

const NOBODY = { uid: 65534, gid: 65534 };

/** Least privileged first. The later ones reach programs in a folder that only root can enter. */
const ACCOUNTS_FOR_ROOT: SystemUser[] = [
  { owner: NOBODY, spawnAs: NOBODY, wrapper: [] },
  nobodyWith('dac_read_search'),
  {
    owner: { uid: 0, gid: 0 },
    wrapper: ['unshare', '--user', `--map-user=${NOBODY.uid}`, `--map-group=${NOBODY.gid}`],
  },
  // All that a container allows by default.
  nobodyWith('dac_override'),
];

export function chooseAccount(program: Executable): SystemUser {
  const owner = { uid: process.getuid?.() ?? -1, gid: process.getgid?.() ?? -1 };
  if (owner.uid !== 0) return { owner, wrapper: [] };

  const account = ACCOUNTS_FOR_ROOT.find((candidate) => canRun(candidate, program));
  if (account !== undefined) return account;
  throw new Error(
    `PostgreSQL refuses to run as root, and no other user can run ${program.path} here. ` +
      'Set ONDUTY_CACHE_DIR or ONDUTY_POSTGRES_BIN to a folder that everyone can enter, ' +
      'or start Onduty as an ordinary user.',
  );
}

function nobodyWith(capability: string): SystemUser {
  return {
    owner: NOBODY,
    wrapper: [
      'setpriv',
      `--reuid=${NOBODY.uid}`,
      `--regid=${NOBODY.gid}`,
      '--clear-groups',
      `--inh-caps=+${capability}`,
      `--ambient-caps=+${capability}`,
      // Without it access(2), with which PostgreSQL finds its programs, ignores the capability.
      '--securebits=+no_setuid_fixup',
    ],
  };
}

function canRun({ wrapper, spawnAs }: SystemUser, { path, env }: Executable): boolean {
  // A wrapper is still privileged as it starts a program, so the program is started by `env`.
  const argv = [...wrapper, 'env', path, '--version'];
  return spawnSync('env', argv, { ...spawnAs, env, cwd: '/', stdio: 'ignore' }).status === 0;
}
