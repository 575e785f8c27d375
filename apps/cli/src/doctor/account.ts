import {
  isConnectionOpen,
  sendsOverConnection,
  type Accounts,
  type Finding,
} from '@onduty/channels';
import { readSettings, type LoadedEmployee, type Settings } from '@onduty/config';
import { Broker } from '@onduty/log';
import { createLogger } from '@onduty/service';
import { runningNatsUrl } from '../installation.js';

/** An account with one connection for both ways loses it to a second, so none is tried beside it. */
export async function checkAccount(
  accounts: Accounts,
  { id, config }: Pick<LoadedEmployee, 'id' | 'config'>,
  channel: string,
  env: NodeJS.ProcessEnv,
): Promise<Finding[]> {
  const account = await accounts.account(id, config, channel);
  if (sendsOverConnection(config, channel) && (await isHeld(readSettings(env), id, channel)))
    return [{ status: 'ok', what: 'Onduty is running, and its connection is open' }];
  return account.check();
}

async function isHeld(settings: Settings, employee: string, channel: string): Promise<boolean> {
  const logger = createLogger('doctor', { ...settings, ONDUTY_LOG_LEVEL: 'silent' });
  // With no NATS to reach, nothing is running. The check of the servers says why.
  const broker = await runningNatsUrl(settings)
    .then((url) => Broker.connect(url, logger))
    .catch(() => undefined);
  if (!broker) return false;
  const isOpen = await isConnectionOpen(broker.connection, { employee, channel });
  await broker.close();
  return isOpen;
}
