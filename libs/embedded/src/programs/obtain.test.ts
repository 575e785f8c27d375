import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scratch } from '../scratch.fixture.js';
import { makersRelease, natsServer, releaseName } from './nats-server.js';
import { obtain } from './obtain.js';
import { readProgramSettings } from './settings.js';

function fakeProgram(dir, version) {
  fs.mkdirSync(dir, { recursive: true });
  const path = join(dir, 'nats-server');
  fs.writeFileSync(path, `#!/bin/sh\necho nats-server: v${version}\n`, { mode: 0o755 });
  return path;
}

/** Serves a release on loopback, whether it is asked as the origin or as a proxy. */
async function serveRelease({ tampered = false } = {}) {
  const dir = scratch();
  fakeProgram(join(dir, releaseName()), '2.10.27');
  const archive = execFileSync('tar', ['-czf', '-', releaseName()], { cwd: dir });
  const digest = createHash('sha256').update(archive).digest('hex');
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    if (request.url.endsWith('/SHA256SUMS')) response.end(`${digest}  ${releaseName()}.tar.gz\n`);
    else response.end(tampered ? Buffer.concat([archive, Buffer.of(0)]) : archive);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

const NO_PROXY = {
  http_proxy: '',
  HTTP_PROXY: '',
  no_proxy: '',
  NO_PROXY: '',
  ALL_PROXY: '',
  all_proxy: '',
};

function settingsFor(url, env = {}) {
  return readProgramSettings({
    ...NO_PROXY,
    ONDUTY_NATS_SERVER: '',
    ONDUTY_CACHE_DIR: scratch(),
    ONDUTY_NATS_RELEASES_URL: url,
    ...env,
  });
}

function withInstalled(...paths) {
  return {
    ...natsServer,
    installed: async () => paths,
    sources: async (settings) => [makersRelease(settings)],
  };
}

it('takes the first installed program that is new enough, and fetches nothing', async () => {
  const { url, requests } = await serveRelease();
  const paths = ['2.9.30', '2.10.3', '2.11.0'].map((version) => fakeProgram(scratch(), version));
  const program = await obtain(withInstalled(...paths), settingsFor(url));
  expect(program.path).toBe(paths[2]);
  expect(requests).toEqual([]);
});

it('fetches once when starts race, past what a killed start left', async () => {
  const { url, requests } = await serveRelease();
  const settings = settingsFor(url);
  const cached = join(settings.cacheDir, `nats-server-${process.platform}-${process.arch}`);
  fakeProgram(`${cached}.downloads/attempt-1`, '0');
  const reports = [];
  const programs = await Promise.all(
    [1, 2, 3].map(() => obtain(withInstalled(), settings, (line) => reports.push(line))),
  );
  expect(programs.map(({ version }) => version.join('.'))).toEqual(Array(3).fill('2.10.27'));
  expect(requests).toEqual(['/v2.10.27/SHA256SUMS', `/v2.10.27/${releaseName()}.tar.gz`]);
  expect(reports).toEqual(["Fetching nats-server from its makers' release"]);
  expect(fs.existsSync(`${cached}.downloads`)).toBe(false);
});

it('refuses a download that fails its checksum, and names the command to run', async () => {
  const { url } = await serveRelease({ tampered: true });
  const settings = settingsFor(url);
  await expect(obtain(withInstalled(), settings)).rejects.toThrow(
    /does not match its checksum.*\nInstall it with: .*nats-server$/,
  );
  expect(fs.readdirSync(settings.cacheDir).filter((name) => !name.endsWith('.lock'))).toEqual([]);
});

it('downloads through the proxy', async () => {
  const [origin, proxy] = [await serveRelease(), await serveRelease()];
  await obtain(withInstalled(), settingsFor(origin.url, { HTTP_PROXY: proxy.url }));
  expect(proxy.requests[0]).toBe(`${origin.url}/v2.10.27/SHA256SUMS`);
  expect(origin.requests).toEqual([]);
});

it('refuses the program that a setting names if it is too old or absent', async () => {
  const old = fakeProgram(scratch(), '2.9.10');
  await expect(
    obtain(natsServer, readProgramSettings({ ONDUTY_NATS_SERVER: old })),
  ).rejects.toThrow(`ONDUTY_NATS_SERVER: ${old} is version 2.9.10, and 2.10.27 or later is needed`);
  await expect(
    obtain(natsServer, readProgramSettings({ ONDUTY_NATS_SERVER: `${old}x` })),
  ).rejects.toThrow('does not exist');
});
