import { text } from 'node:stream/consumers';
import {
  forget as forgetIn,
  namesIn,
  previewForgetting,
  type Forgotten,
  type Target,
} from '@onduty/archive';
import { erasing, replaceDerived, type Erasing } from '../erasing.js';
import { UsageError } from '../errors.js';
import { indented, report, sayOnStderr, section, type JsonOption } from '../terminal.js';
import { withLogStore } from '../with-log-store.js';

interface ForgetOptions extends JsonOption {
  person?: string;
  employee?: string;
  secretStdin?: boolean;
  secretEnv?: string;
  dryRun?: boolean;
}

const OUT_OF_REACH = [
  'backups that were taken before now',
  'the chat platforms, and whatever else messages were sent to',
  "the models' providers, and whatever tasks were given to",
  "coding agents' worktrees and branches, and their conversations in another data directory",
  "the employees' folders, and the services' own log lines",
  'free space on the disks, and the write-ahead log and backups of a Postgres that is not embedded',
];
const OUT_OF_REACH_OF = {
  person: ['what others wrote about them, a retelling in other words, and their ids and names'],
  secret: ['the secret itself, which works until you revoke it, and its encodings such as base64'],
};

export async function forget(options: ForgetOptions): Promise<void> {
  const { dryRun = false } = options;
  const target = await targetOf(options);
  const forgotten = await withLogStore(
    (store, settings, context) =>
      dryRun ? previewForgetting(store, target) : erase({ ...context, store, settings }, target),
    { needsPostgres: !dryRun },
  );

  const outOfReach = [
    ...OUT_OF_REACH,
    ...OUT_OF_REACH_OF['secret' in target ? 'secret' : 'person'],
  ];
  report(options, { dryRun, ...forgotten, outOfReach }, [
    ...describe(forgotten, dryRun),
    ...section('\nIt cannot reach:', outOfReach),
  ]);
}

async function targetOf({
  person,
  employee,
  secretStdin,
  secretEnv,
}: ForgetOptions): Promise<Target> {
  if (person !== undefined) return { person, employee };
  if (secretEnv !== undefined) {
    const secret = process.env[secretEnv]?.trim();
    // What was given is not repeated, in case it is the secret and not its variable's name.
    if (!secret) throw new UsageError('The variable that --secret-env names is not set.');
    return { secret };
  }
  if (!secretStdin) {
    throw new UsageError('Say what to forget: --person, --secret-stdin or --secret-env.');
  }
  if (process.stdin.isTTY) sayOnStderr('Paste the secret, then press Enter and Ctrl-D.');
  return { secret: (await text(process.stdin)).trim() };
}

function erase(site: Erasing, target: Target): Promise<Forgotten> {
  return erasing(site, async () => {
    const forgotten = await forgetIn(site.store, target);

    const { forgetConversations } = await import('@onduty/executors/acp');
    const names = 'secret' in target ? undefined : await namesIn(site.store, target);
    await forgetConversations(site.settings.ONDUTY_DATA_DIR, names);

    // Also when the log had nothing left to erase: an earlier run may have ended just here.
    await replaceDerived(site);
    return forgotten;
  });
}

function describe(forgotten: Forgotten, dryRun: boolean): string[] {
  const { events, objects, byType, resumed, inTheWay, blanked } = forgotten;
  const headline =
    events + objects === 0
      ? 'The log and its objects hold none of it.'
      : `${dryRun ? 'It would be erased' : 'It is erased'}. Events: ${events}, objects: ${objects}.`;
  return [
    ...(resumed ? ['Finished an erasure that had been cut off.'] : []),
    headline,
    ...indented(Object.entries(byType).map(([type, count]) => `${type}: ${count}`)),
    ...section('\nThese must be finished or cancelled first:', inTheWay),
    ...section(
      '\nThese are still in use, and say "[erased]" unless they are cancelled or changed:',
      blanked,
    ),
  ];
}
