import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import pg from 'pg';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startNats, startPostgres } from './index.js';
import { identifyProcess } from './processes.js';
import { natsServer } from './programs/nats-server.js';
import { obtain } from './programs/obtain.js';
import { postgresql } from './programs/postgresql.js';
import { readProgramSettings } from './programs/settings.js';
import { inAnotherProcess, scratch } from './scratch.fixture.js';

async function query(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** Stores one more row, and says how many there are. */
async function addRow(url) {
  await query(
    url,
    'set synchronous_commit = on; create table if not exists t (); insert into t default values',
  );
  return (await query(url, 'select from t')).length;
}

async function addMessage(url) {
  const { host, username, password } = new URL(url);
  const connection = await connect({ servers: host, user: username, pass: password });
  try {
    await (await jetstreamManager(connection)).streams.add({ name: 'T', subjects: ['t'] });
    return (await jetstream(connection).publish('t')).seq;
  } finally {
    await connection.close();
  }
}

async function running(start, dataDir, options = {}) {
  const server = await start({ dataDir, ...options });
  onTestFinished(() => server.stop());
  return server;
}

// A machine that has neither fetches them here.
beforeAll(async () => {
  await Promise.all(
    [natsServer, postgresql].map((wanted) => obtain(wanted, readProgramSettings())),
  );
});

describe.each([
  { name: 'nats', start: startNats, add: addMessage },
  { name: 'postgres', start: startPostgres, add: addRow },
])('$name', ({ name, start, add }) => {
  it('needs its password, hides it, and leaves a private folder private', async () => {
    const parent = scratch();
    const dataDir = join(parent, 'data');
    const server = await running(start, dataDir);
    const url = new URL(server.url);
    expect(await add(server.url)).toBe(1);
    expect(url.hostname).toBe('127.0.0.1');
    expect(fs.readdirSync(join(dataDir, name))).not.toEqual([]);
    expect(fs.statSync(parent).mode & 0o777).toBe(0o700);

    const commandLine =
      process.platform === 'linux'
        ? fs.readFileSync(`/proc/${server.pid}/cmdline`, 'utf8')
        : execFileSync('ps', ['-ww', '-p', `${server.pid}`], { encoding: 'utf8' });
    expect(commandLine).toContain(url.port);
    expect(commandLine).not.toContain(url.password);
    expect(fs.readFileSync(join(dataDir, `${name}.log`), 'utf8')).not.toContain(url.password);

    url.password = 'wrong';
    await expect(add(url.href)).rejects.toThrow(/Authorization|authentication failed/);
  });

  it('comes back from kill -9 with its data and address, and moves only if it must', async () => {
    const dataDir = scratch();
    const first = await running(start, dataDir);
    await add(first.url);
    process.kill(first.pid, 'SIGKILL');

    const second = await running(start, dataDir);
    await first.exited;
    expect(second.url).toBe(first.url);
    expect(await add(second.url)).toBe(2);
    await second.stop();

    const squatter = createServer().listen(Number(new URL(first.url).port), '127.0.0.1');
    onTestFinished(() => void squatter.close());
    await once(squatter, 'listening');
    const third = await running(start, dataDir);
    expect(third.url).not.toBe(first.url);
    expect(await add(third.url)).toBe(3);
  });

  it("outlives its owner's Ctrl-C, is not stolen, and is replaced once orphaned", async () => {
    const dataDir = scratch();
    const owner = await inAnotherProcess(`embedded.${start.name}(${JSON.stringify({ dataDir })})`);
    const orphan = owner.result;
    process.kill(-owner.child.pid, 'SIGINT');
    await once(owner.child.stdout, 'data');
    await expect(start({ dataDir })).rejects.toThrow(`${owner.child.pid} is already running`);

    await owner.kill();
    expect(await add(orphan.url)).toBe(1);
    const server = await running(start, dataDir);
    expect(identifyProcess(orphan.pid)).toBeUndefined();
    expect(server.url).toBe(orphan.url);
    expect(await add(server.url)).toBe(2);
  });
});

describe('nats', () => {
  it('runs side by side', async () => {
    const servers = await Promise.all([1, 2, 3].map(() => running(startNats, scratch())));
    expect(await Promise.all(servers.map(({ url }) => addMessage(url)))).toEqual([1, 1, 1]);
  });

  it("says why it cannot start, in the server's own words", async () => {
    const dataDir = scratch();
    fs.mkdirSync(join(dataDir, 'nats'));
    fs.writeFileSync(join(dataDir, 'nats/jetstream'), '');
    await expect(startNats({ dataDir })).rejects.toThrow(/nats\.log:\n[^]*not a directory/);
  });
});

describe('postgres', () => {
  it('leaves alone a process that has the pid in its stale files', async () => {
    const dataDir = scratch();
    await (await running(startPostgres, dataDir)).stop();
    const { child } = await inAnotherProcess('null');
    fs.writeFileSync(join(dataDir, 'postgres.pid'), `${child.pid}@earlier\n1@earlier\n`);
    fs.writeFileSync(join(dataDir, 'postgres/postmaster.pid'), `${child.pid}\n`);
    expect(await addRow((await running(startPostgres, dataDir)).url)).toBe(1);
    expect(identifyProcess(child.pid)).toBeDefined();
  });

  it.runIf(process.platform === 'linux')(
    'starts although a backend of the killed server is still busy',
    async () => {
      const dataDir = scratch();
      const first = await running(startPostgres, dataDir);
      const client = new pg.Client(first.url).on('error', () => {});
      await client.connect();
      const busy = client
        .query(
          `do $$ begin raise notice 'busy';
         while clock_timestamp() < now() + '30 s' loop end loop; end $$`,
        )
        .catch((error) => error);
      await once(client, 'notice');
      process.kill(first.pid, 'SIGKILL');
      expect(await addRow((await running(startPostgres, dataDir)).url)).toBe(1);
      expect(await busy).toBeInstanceOf(Error);
    },
  );

  it('makes a new database when the old is deleted, half made or of another version', async () => {
    const dataDir = scratch();
    const dir = join(dataDir, 'postgres');
    const mishaps = [
      () => {},
      () => fs.rmSync(dir, { recursive: true }),
      () => {
        fs.writeFileSync(join(dataDir, 'postgres.unfinished'), '');
        fs.rmSync(join(dir, 'onduty-stamp'));
        fs.rmSync(join(dir, 'global'), { recursive: true });
      },
      () => {
        const stamp = fs.readFileSync(join(dir, 'onduty-stamp'), 'utf8');
        fs.writeFileSync(join(dir, 'onduty-stamp'), stamp.replace(/^\d+/, '9'));
        fs.writeFileSync(join(dir, 'PG_VERSION'), '9\n');
      },
    ];
    const reports = [];
    const urls = new Set();
    for (const mishap of mishaps) {
      mishap();
      const server = await running(startPostgres, dataDir, {
        report: (line) => reports.push(line),
      });
      expect(await addRow(server.url)).toBe(1);
      urls.add(server.url);
      await server.stop();
    }
    expect(urls.size).toBe(1);
    expect(reports).toEqual([expect.stringContaining('will be rebuilt')]);
  });

  it('does not touch a folder of that name which it did not make', async () => {
    const dataDir = scratch();
    fs.mkdirSync(join(dataDir, 'postgres'));
    fs.writeFileSync(join(dataDir, 'postgres/notes.txt'), 'mine');
    await expect(startPostgres({ dataDir })).rejects.toThrow("not Onduty's database");
    expect(fs.readdirSync(join(dataDir, 'postgres'))).toEqual(['notes.txt']);
  });

  it('runs programs that lie in a folder which no other user can enter', async () => {
    const { path, env } = await obtain(postgresql, readProgramSettings());
    const bin = scratch();
    for (const name of ['postgres', 'initdb']) {
      const wrapper = `#!/bin/sh\nexec '${join(dirname(path), name)}' "$@"\n`;
      fs.writeFileSync(join(bin, name), wrapper, { mode: 0o755 });
    }
    const options = { env: { ...env, ONDUTY_POSTGRES_BIN: bin } };
    expect(await addRow((await running(startPostgres, scratch(), options)).url)).toBe(1);
  });
});
