import { randomBytes, randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeEmployeeFolder } from './employee-folder.js';
import { freePort, runApp, until } from './processes.js';
import { startSink } from './sink.js';

/** A scratch folder with employees and data, a webhook receiver, and the processes run on them. */
export async function createSite(employees = ['ada']) {
  const home = await mkdtemp(join(tmpdir(), 'onduty-'));
  const sink = await startSink();
  const token = randomUUID();
  const processes = [];
  const env = {
    TZ: 'UTC',
    ONDUTY_DATA_DIR: join(home, 'data'),
    ONDUTY_EMPLOYEES_DIR: join(home, 'employees'),
    ONDUTY_ADMIN_TOKEN: token,
    WEBHOOK_SECRET: `whsec_${randomBytes(24).toString('base64')}`,
  };

  const site = {
    env,
    sink,

    writeEmployee: (id, overrides) =>
      writeEmployeeFolder(join(env.ONDUTY_EMPLOYEES_DIR, id), sink, overrides),

    run(app, args = [], options = {}) {
      const child = runApp(app, args, { ...options, env: { ...env, ...options.env } });
      processes.push(child);
      return child;
    },

    /** Runs an app on a port of its own, and resolves once it is ready. */
    async serve(app, args, options) {
      const port = options?.port ?? (await freePort());
      const child = site.run(app, args, {
        ...options,
        env: { ...options?.env, ONDUTY_PORT: port },
      });
      Object.assign(child, clientFor(`http://127.0.0.1:${port}`, token));
      const ready = async () => {
        if (!child.alive()) throw new Error(`${app} ended early:\n${child.output}`);
        return (await child.request('GET', '/readyz').catch(() => undefined))?.ok;
      };
      await until(`${app} ready`, ready, 240);
      return child;
    },

    start: (options) => site.serve('cli', ['start'], options),

    async close() {
      await Promise.all(processes.map((child) => child.kill()));
      sink.close();
      await rm(home, { recursive: true, force: true });
    },
  };
  for (const id of employees) await site.writeEmployee(id);
  return site;
}

function clientFor(url, token) {
  const request = (method, path, body) =>
    fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });

  async function get(path) {
    const response = await request('GET', path);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  return {
    url,
    request,
    get,

    write(text, { employee = 'ada', from = 'boss', ...rest } = {}) {
      const message = { id: randomUUID(), conversation: from, sender: { id: from }, text, ...rest };
      return request('POST', `/v1/employees/${employee}/messages`, message);
    },

    /** Every page of a list. */
    async list(what, employee = 'ada') {
      const items = [];
      for (let query = ''; ;) {
        const page = await get(`/v1/employees/${employee}/${what}${query}`);
        items.push(...page.items);
        if (page.next === null) return items;
        query = `?cursor=${page.next}`;
      }
    },

    async metric(series) {
      const lines = (await (await request('GET', '/metrics')).text()).split('\n');
      return Number(
        lines
          .find((line) => line.startsWith(`${series} `))
          ?.split(' ')
          .at(-1),
      );
    },
  };
}
