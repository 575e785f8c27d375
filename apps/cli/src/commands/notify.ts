import { text as readAll } from 'node:stream/consumers';
import { Result } from '@onduty/api';
import { duration } from '@onduty/config';
import { entryOf } from '@onduty/kernel';
import { connect, type ClientOptions } from '../client.js';
import { UsageError } from '../errors.js';
import { report } from '../terminal.js';

export interface NotifyOptions extends ClientOptions {
  to?: string;
  key?: string;
  after?: string;
  cancel?: boolean;
}

/** By the rule under which it was allowed. */
const OUTCOMES = {
  notify: 'Queued.',
  'told-already': 'That key has been used, so nothing was queued.',
  cancelled: 'Cancelled.',
  'too-late': 'It had gone out, or was on its way. The key is free again.',
  'nothing-waiting': 'Nothing was waiting under that key.',
};

export async function notify(given: string | undefined, options: NotifyOptions): Promise<void> {
  const result = await (options.cancel ? cancel(given, options) : send(given, options));
  // A request in the log is as good as queued, and a script should not send it again.
  const said = entryOf(OUTCOMES, result.rule ?? '') ?? 'It is in the log, and will be carried out.';
  report(options, result, [said]);
}

async function send(given: string | undefined, options: NotifyOptions): Promise<Result> {
  const text = given === '-' ? await readAll(process.stdin) : given;
  if (!text?.trim())
    throw new UsageError('Give the text to send, or "-" to read it from standard input');

  const { to, key, after } = options;
  const { data: afterMs, error } = duration.optional().safeParse(after);
  if (error) throw new UsageError(`--after: ${error.issues[0]?.message ?? 'expected a duration'}`);

  const body = { text, to, key, afterSeconds: afterMs && afterMs / 1000 };
  return (await connect(options)).below('notifications').send('POST', Result, body);
}

async function cancel(text: string | undefined, options: NotifyOptions): Promise<Result> {
  if (!options.key || text !== undefined)
    throw new UsageError('--cancel takes a --key, and no text');
  return (await connect(options)).below('notifications', options.key).send('DELETE', Result);
}
