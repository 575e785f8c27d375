import { readSettings } from '@onduty/config';
import { launch } from '@onduty/service';
import supertest from 'supertest';
import { provideLog, recordingLogger } from '../../../libs/projections/src/servers.fixture.js';

const TOKEN = 'let-me-in-for-a-test';

/** A service on a loopback port, with a client that has the admin token and one that has none. */
export async function serve(service, env, options = {}) {
  const { lines, logger } = recordingLogger();
  const fatal = [];
  const usual = { ONDUTY_ADMIN_TOKEN: TOKEN, ONDUTY_PORT: '0', ONDUTY_SHARDS: '2' };
  const settings = readSettings({ ...usual, ...env });
  const onFatal = (error) => fatal.push(error);
  if (!settings.ONDUTY_DATABASE_URL) await provideLog(settings);
  const running = await launch(service, { settings, logger, onFatal, ...options });
  const url = await running.listen();
  return {
    ...running,
    log: running.infrastructure.log,
    lines,
    fatal,
    admin: supertest.agent(url).auth(TOKEN, { type: 'bearer' }),
    stranger: supertest(url),
  };
}
