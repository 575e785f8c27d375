import { readSettings } from '@onduty/config';
import { launch } from '@onduty/service';
import supertest from 'supertest';
import { recordingLogger } from '../../../libs/projections/src/servers.fixture.js';

const TOKEN = 'let-me-in';

/** A service on a loopback port, with a client that has the admin token and one that has none. */
export async function serve(service, env, options = {}) {
  const { lines, logger } = recordingLogger();
  const fatal = [];
  const usual = { ONDUTY_ADMIN_TOKEN: TOKEN, ONDUTY_PORT: '0', ONDUTY_SHARDS: '2' };
  const settings = readSettings({ ...usual, ...env });
  const onFatal = (error) => fatal.push(error);
  const running = await launch(service, { settings, logger, onFatal, ...options });
  const url = await running.listen();
  return {
    ...running,
    log: running.platform.log,
    lines,
    fatal,
    admin: supertest.agent(url).auth(TOKEN, { type: 'bearer' }),
    stranger: supertest(url),
  };
}
