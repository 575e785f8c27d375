import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import {
  BadInputError,
  forget as forgetIn,
  previewForgetting,
  type Forgotten,
  type LogStore,
  type Target,
} from '@onduty/archive';
import { requiredSetting, type Settings } from '@onduty/config';
import { discardPostgres } from '@onduty/embedded';
import { reasonOf } from '@onduty/kernel';
import { assertNotLost, findLog, LostLogError, openLog } from '@onduty/log';
import { rebuildProjections, traceIn } from '@onduty/projections';
import { createLogger } from '@onduty/service';
import { UsageError } from '../exit.js';
import { indented, report, sayOnStderr, section, type JsonOption } from '../terminal.js';
import { withLogStore, type LogStoreContext } from '../with-log-store.js';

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
      dryRun ? previewForgetting(store, target) : erase(store, settings, context, target),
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

async function erase(
  store: LogStore,
  settings: Settings,
  { isGuest, withoutPostgres }: LogStoreContext,
  target: Target,
): Promise<Forgotten> {
  const databaseUrl = requiredSetting(settings, 'ONDUTY_DATABASE_URL');
  const logger = createLogger('onduty', settings);
  try {
    if (isGuest) throw new Error('Onduty is running on this data directory. Stop it first.');
    // The tables are about to be replaced, which must not happen to the last of a lost log.
    const before = await store.log();
    if (before && !before.unfinished) {
      await assertNotLost(await traceIn(databaseUrl), await findLog(store.broker, logger));
    }
    const forgotten = await forgetIn(store, target);

    const { forgetConversations } = await import('@onduty/executors/acp');
    await forgetConversations(settings.ONDUTY_DATA_DIR, 'secret' in target ? {} : target);

    // Also when the log had nothing left to erase: an earlier run may have ended just here.
    await withoutPostgres?.(() => discardDerivedFiles(settings));
    const log = await openLog(store.broker, await store.finishedLog(), logger);
    const { signal } = store;
    await rebuildProjections({ databaseUrl, log, logger, signal, onProgress: () => undefined });
    return forgotten;
  } catch (cause) {
    if (cause instanceof BadInputError || cause instanceof LostLogError) throw cause;
    throw new Error(`The erasure is not done, and can be run again: ${reasonOf(cause)}`, { cause });
  }
}

/** Rows outlive their tables in Postgres's files, and an error in a log line may quote a message. */
async function discardDerivedFiles(settings: Settings): Promise<void> {
  await discardPostgres(settings.ONDUTY_DATA_DIR);
  await rm(join(settings.ONDUTY_DATA_DIR, 'onduty.log'), { force: true });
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
