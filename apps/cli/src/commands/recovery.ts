import { InvalidArgumentError, Option, type Command } from 'commander';
import { lazy } from '../lazy.js';

const MAX_SHARDS = 256;

/** Adds `backup`, `restore`, `release`, `start-afresh`, `forget` and `prune`. */
export function addRecoveryCommands(program: Command): void {
  const add = (name: string, description: string, examples: string[]) =>
    program
      .command(name)
      .description(description)
      .option('--json', 'print the result as JSON')
      .addHelpText('after', ['', 'Examples:', ...examples.map((line) => `  ${line}`)].join('\n'));

  add('backup', 'write the log and its objects to a file, also while Onduty runs', [
    'onduty backup monday.onduty.gz',
    'onduty backup /backups/latest.onduty.gz --overwrite --json',
  ])
    .argument('<file>')
    .option('--overwrite', 'replace the file, once the new one is whole and holds all that it did')
    .action(lazy(() => import('./backup.js'), 'backup'));

  add('restore', 'bring a backup into an empty installation, with every employee held', [
    'onduty restore monday.onduty.gz --dry-run',
    'ONDUTY_NATS_URL=nats://user:password@nats:4222 onduty restore monday.onduty.gz --shards 16',
  ])
    .argument('<file>')
    .option(
      '--shards <count>',
      'for the new log (default: ONDUTY_SHARDS, or 1 embedded and 16 elsewhere)',
      shardCount,
    )
    .option('--set-aside <file>', 'replace a log that is there, after backing it up to this file')
    .option('--dry-run', 'only check the file, and show what its release would do')
    .action(lazy(() => import('./restore.js'), 'restore'));

  add('release', 'show what restored employees would do, and let them go on', [
    'onduty release',
    'onduty release ada --yes',
  ])
    .argument('[employee]', 'default: all that are held')
    .option('--yes', 'do not ask')
    .action(lazy(() => import('./release.js'), 'release'));

  add('start-afresh', 'give up a lost log, and empty Postgres, which may be its last copy', [
    'onduty start-afresh',
  ]).action(lazy(() => import('./start-afresh.js'), 'startAfresh'));

  add('forget', "erase a person's words or a leaked secret from the log, while Onduty is stopped", [
    'onduty forget --person lee --dry-run',
    'onduty forget --secret-stdin < leaked-key.txt',
    'onduty forget --secret-env OLD_API_KEY',
  ])
    .addOption(
      new Option('--person <key>', 'a key of "people", or <channel>:<id>').conflicts([
        'secretStdin',
        'secretEnv',
      ]),
    )
    .addOption(
      new Option(
        '--employee <id>',
        'only the person that this employee knows by that key',
      ).conflicts(['secretStdin', 'secretEnv']),
    )
    .addOption(
      new Option('--secret-stdin', 'read the secret from standard input').conflicts('secretEnv'),
    )
    .option('--secret-env <name>', 'read the secret from this environment variable')
    .option('--dry-run', 'only count what would be erased; Onduty may be running')
    .action(lazy(() => import('./forget.js'), 'forget'));

  add('prune', 'erase conversations older than ONDUTY_RETENTION, while Onduty is stopped', [
    'onduty prune --dry-run',
    'onduty prune',
  ])
    .option('--dry-run', 'only count what would be erased; Onduty may be running')
    .action(lazy(() => import('./prune.js'), 'prune'));
}

function shardCount(text: string): number {
  const count = Number(text);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_SHARDS) return count;
  throw new InvalidArgumentError(`Expected a whole number from 1 to ${MAX_SHARDS}.`);
}
