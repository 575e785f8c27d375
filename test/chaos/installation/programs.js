import { natsServer } from '../../../libs/embedded/dist/programs/nats-server.js';
import { obtain } from '../../../libs/embedded/dist/programs/obtain.js';
import { postgresql } from '../../../libs/embedded/dist/programs/postgresql.js';
import { readProgramSettings } from '../../../libs/embedded/dist/programs/settings.js';

/** Fetches what is missing, while there is still a way out. */
export async function obtainServers(natsPath) {
  await obtain(postgresql, readProgramSettings());
  const nats = (env) => obtain(natsServer, readProgramSettings(env));
  return {
    embeddedNats: await nats(),
    chosenNats: await nats(natsPath && { ONDUTY_NATS_SERVER: natsPath }),
  };
}
