// The agent has written all that is in the tree, and git runs what hooks, settings and nested
// repositories say. So these commands run in the sandbox too, with no hooks, and none looks
// into a nested repository.
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Confinement } from '@onduty/sandbox';
import { z } from 'zod';
import type { Execution } from '../attempt.js';
import { MAX_BYTES_OF_FILES } from '../output-files.js';
import { runProgram } from '../program.js';
import { userVariables } from './variables.js';

export const Worktree = z.object({
  /** The `.git` folder that it shares with the person's checkout. */
  repository: z.string(),
  /** The workspace's path within the checkout. */
  prefix: z.string(),
  /** The commit that it began from. */
  base: z.string(),
});
export type Worktree = z.infer<typeof Worktree>;

export interface Difference {
  branch: string;
  files: number;
  added: number;
  removed: number;
  /** Absent if it is too large. */
  patch?: Buffer;
}

const TIMEOUT_MS = 10 * 60_000;

const LOCATE = `git rev-parse --path-format=absolute --git-common-dir --show-prefix
git rev-parse --quiet --verify HEAD || { echo 'The repository has no commit yet.' >&2; exit 1; }`;

/** The branch is there already if somebody has removed its tree. */
const ADD = `git show-ref --quiet --verify "refs/heads/$2" || git branch --no-track "$2" "$3"
git worktree add --quiet --force "$1" "$2"`;

/**
 * Unlike `git add`, these run nothing in a nested repository. The last line keeps an approved
 * `git push` from obeying the settings of one.
 */
const COMMIT = `git diff-files -z --name-only --ignore-submodules --diff-filter=D > "$TMPDIR/gone"
git update-index --force-remove -z --stdin < "$TMPDIR/gone"
git ls-files -z --cached --others --exclude-standard > "$TMPDIR/files"
git update-index --add --remove --replace -z --stdin < "$TMPDIR/files"
git config user.email > /dev/null || export EMAIL=onduty@localhost GIT_AUTHOR_NAME=Onduty GIT_COMMITTER_NAME=Onduty
git diff-index --cached --quiet HEAD ||
  git -c maintenance.auto=false -c gc.auto=0 commit --quiet --no-gpg-sign --file -
[ "$(git -C "./$1" rev-parse --absolute-git-dir)" = "$(git rev-parse --absolute-git-dir)" ] ||
  { echo 'The working directory has been made part of another repository.' >&2; exit 1; }`;

const COMPARE = `git rev-parse --abbrev-ref HEAD
git diff-tree -r -M --shortstat "$1" HEAD
git diff-tree -r -M --patch --binary "$1" HEAD > "$2"`;

/** Onduty's own use of git, for one session's tree. */
export class Git {
  constructor(
    private readonly attempt: Execution,
    private readonly tree: string,
    private readonly directory: string,
  ) {}

  /** Undefined only for a folder that is in no repository. */
  async locate(workspace: string): Promise<Worktree | undefined> {
    try {
      const [repository = '', prefix = '', base = ''] = await this.run(LOCATE, [], workspace, {});
      return { repository, prefix, base };
    } catch (error) {
      if (String(error).includes('not a git repository (or any')) return undefined;
      throw error;
    }
  }

  /** Only the person's own files are checked out, so a filter such as LFS keeps the network. */
  async checkOut({ repository, base }: Worktree, branch: string): Promise<void> {
    if (existsSync(join(this.tree, '.git'))) return;
    const limits = { sandbox: { writes: [repository] }, own: [this.tree] };
    await this.run(ADD, [this.tree, branch, base], repository, limits);
  }

  async commit({ repository, prefix }: Worktree, message: string): Promise<void> {
    const sandbox = { writes: [repository], hosts: [] };
    const readOnly = [this.tree, join(repository, 'config'), join(repository, 'hooks')];
    await this.run(COMMIT, [prefix], this.tree, { sandbox, own: [this.tree], readOnly }, message);
  }

  async difference({ base }: Worktree): Promise<Difference> {
    const file = join(this.directory, `${crypto.randomUUID()}.patch`);
    const limits = { own: [this.tree], readOnly: [this.tree] };
    const [branch = '', totals = ''] = await this.run(COMPARE, [base, file], this.tree, limits);
    const count = (word: string) => Number(new RegExp(`(\\d+) ${word}`).exec(totals)?.[1] ?? 0);
    const fits = (await stat(file)).size <= MAX_BYTES_OF_FILES;
    return {
      branch,
      files: count('file'),
      added: count('insertion'),
      removed: count('deletion'),
      patch: fits ? await readFile(file) : undefined,
    };
  }

  /** It does not stop with the attempt, whose work is to be committed however it ends. */
  private async run(
    script: string,
    args: string[],
    cwd: string,
    limits: Partial<Confinement>,
    input = '',
  ): Promise<string[]> {
    const { attempt, directory } = this;
    const { sandbox, workerEnv } = attempt.confinement;
    const [output, complaints]: [string[], string[]] = [[], []];
    const fault = await runProgram({
      command: ['/bin/sh', '-ec', script, 'git', ...args],
      directory,
      cwd,
      env: { ...attempt.environment(), ...userVariables(workerEnv), LC_ALL: 'C' },
      confinement: {
        sandbox: {},
        writes: false,
        workerEnv,
        ...limits,
        ...(sandbox === false && { sandbox }),
      },
      input,
      signal: AbortSignal.timeout(TIMEOUT_MS),
      onOutput: (line) => output.push(line),
      onErrorOutput: (line) => complaints.push(line),
    });
    if (fault) throw new Error(`git failed in ${cwd}: ${complaints.slice(-5).join(' ') || fault}`);
    return output;
  }
}
