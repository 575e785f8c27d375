import { rememberedSecret, startPostgres, type Server, type ServerOptions } from '@onduty/embedded';
import { admitServices } from '@onduty/projections';

const SERVICES_ROLE = 'onduty_app';

/** The embedded Postgres, at the URL of a role that is not its superuser. */
export async function startDatabase(options: ServerOptions): Promise<Server> {
  const password = await rememberedSecret(options.dataDir, 'postgres-app-password');
  const server = await startPostgres(options);
  try {
    const url = new URL(server.url);
    url.username = SERVICES_ROLE;
    url.password = encodeURIComponent(password);
    await admitServices(server.url, url.href);
    return { ...server, url: url.href };
  } catch (error) {
    await server.stop();
    throw error;
  }
}
