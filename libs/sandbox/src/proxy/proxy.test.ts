import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { prepareSandbox } from '../index.js';
import { createHome, node, run, sh, startWorker, trying } from '../sandbox.fixture.js';
import { createAuthority } from './authority.js';
import { swapping } from './credentials.js';
import { allowsPlainText, coversHost, targetOf } from './hosts.js';

const env = { KEY: 'walrus-marmalade' };
const CURL = 'curl --silent --fail';

beforeAll(() => prepareSandbox({}));

/** It answers with the authorization that it was sent, as a careless server might. */
async function serve(identity) {
  const seen = [];
  const server = (identity ? https : http).createServer(identity ?? {}, (request, response) => {
    const { authorization = 'none' } = request.headers;
    seen.push(authorization);
    text(request).then((body) => response.end(`${authorization} ${body}`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { server, seen, host, url: `${identity ? 'https' : 'http'}://${host}/` };
}

const fetching = (url) =>
  node(`fetch('${url}', { method: 'POST', body: '你好', headers: { authorization: process.env.KEY } })
    .then((answer) => answer.text()).then(console.log)`);

it('leaves a program the network, unless hosts are listed', async () => {
  const [listed, other] = [await serve(), await serve()];
  const command = trying({
    listed: `${CURL} ${listed.url}`,
    tunnel: `${CURL} --proxytunnel ${listed.url}`,
    other: `${CURL} ${other.url} || ${CURL} --proxytunnel ${other.url}`,
    direct: `${CURL} --noproxy '*' ${other.url} || ${CURL} --noproxy '*' ${listed.url}`,
  });
  expect((await run(command, { sandbox: { hosts: [listed.host] } })).output).toBe('listed tunnel');
  expect((await run(command, { sandbox: { hosts: [] } })).output).toBe('');
  expect(other.seen).toEqual([]);
  expect((await run(command)).output).toBe('listed tunnel other direct');
});

it('says which host a program that failed was refused', async () => {
  const { url, host } = await serve();
  expect((await run(sh(`${CURL} ${url}`), { sandbox: { hosts: [] } })).fault).toBe(
    `sh exited with code 22. The sandbox refused ${host}, which is not in sandbox.hosts.`,
  );
});

it.each(['os', 'container'])('adds a credential for its own host only: %s', async (boundary) => {
  const [own, other] = [await serve(), await serve()];
  const sandbox = { hosts: [own.host, other.host], credentials: { KEY: [own.host] } };
  const options = { sandbox, env, workerEnv: { ONDUTY_SANDBOX: boundary } };
  const script = `env; cat "$TMPDIR"/*; ${CURL} -u "me:$KEY" ${own.url}
    ${CURL} -H "Authorization: Bearer $KEY" ${own.url} ${other.url}`;
  const { output } = await run(sh(script), options);
  const basic = Buffer.from(`me:${env.KEY}`).toString('base64');
  expect(own.seen).toEqual([`Basic ${basic}`, `Bearer ${env.KEY}`]);
  expect(other.seen).toEqual([expect.stringMatching(/^Bearer placeholder-/)]);
  expect(output).not.toMatch(new RegExp(`${env.KEY}|${basic}`));

  expect((await run(fetching(own.url), options)).output).toMatch(/^placeholder-\w+ 你好$/);
  expect(own.seen.at(-1)).toBe(env.KEY);
});

it('adds a credential inside HTTPS, only for a server that the worker trusts', async () => {
  const authority = await createAuthority();
  const { url, host, seen } = await serve(await authority.issue('127.0.0.1'));
  const trusted = join((await createHome()).home, 'authority.pem');
  writeFileSync(trusted, authority.certificate);
  const sandbox = { hosts: [host], credentials: { KEY: [host] } };
  const curl = `${CURL} -H "Authorization: $KEY" ${url}`;

  expect((await run(sh(curl), { sandbox, env })).fault).toMatch(/proxy failed.*certificate/);
  expect(seen).toEqual([]);

  const both = [...sh(`${curl} && "$0" "$@"`), ...fetching(url)];
  const worker = startWorker(both, { sandbox, env, workerEnv: { NODE_EXTRA_CA_CERTS: trusted } });
  expect(await worker.output()).toMatch(/^placeholder-\w+ placeholder-\w+ 你好$/);
  expect(seen).toEqual([env.KEY, env.KEY]);
});

it("goes through the worker's own proxy, and sends no credential in plain text", async () => {
  const [corporate, site] = [await serve(), await serve()];
  const asked = [];
  corporate.server.on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(site.server.address().port, '127.0.0.1')).pipe(socket);
  });
  for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, corporate.url);
  onTestFinished(() => void vi.unstubAllEnvs());

  const sandbox = { hosts: ['*.test'], credentials: { KEY: ['crm.test'] } };
  const script = `${CURL} -p http://wiki.test/; ${CURL} -H "Authorization: $KEY" http://crm.test/`;
  await run(sh(script), { sandbox, env });
  expect([asked, site.seen]).toEqual([['wiki.test:80'], ['none']]);
  expect(corporate.seen).toEqual([expect.stringMatching(/^placeholder-/)]);
});

it.each([
  ['example.com', 'https://EXAMPLE.com:8443', true],
  ['example.com', 'https://api.example.com', false],
  ['example.com:443', 'https://example.com', true],
  ['example.com:443', 'http://example.com', false],
  ['*.example.com', 'https://a.b.example.com', true],
  ['*.example.com', 'https://badexample.com', false],
  ['*.example.com:80', 'http://a.example.com:8080', false],
  ['[::1]:81', 'http://[::1]:81', true],
])('the entry %s and %s: %s', (entry, url, expected) => {
  expect(coversHost(entry, targetOf(new URL(url)))).toBe(expected);
});

it('sends a credential in plain text to a port that was named, unless it is that of HTTPS', () => {
  const allows = (port) => allowsPlainText(`crm.test:${port}`, { host: 'crm.test', port });
  expect([allows(80), allows(443)]).toEqual([true, false]);
});

it('takes a credential out of an answer, wherever its chunks are cut', async () => {
  const bytes = Buffer.from('密 secsecret, sec');
  for (let cut = 1; cut < bytes.length; cut++) {
    const chunks = Readable.from([bytes.subarray(0, cut), bytes.subarray(cut)]);
    expect(await text(chunks.pipe(swapping([['secret', 'X']])))).toBe('密 secX, sec');
  }
});
