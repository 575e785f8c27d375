import { createParser } from 'eventsource-parser';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openOffice } from './office.js';

let office;
beforeAll(async () => {
  office = await openOffice();
});
afterAll(() => office?.close());

function ask(token, method, path, { body, url = office.url, signal } = {}) {
  return fetch(url + (path.startsWith('/') ? path : `/v1/employees/ada/${path}`), {
    method,
    headers: {
      authorization: `Bearer ${token}`,
      ...(body && { 'content-type': 'application/json' }),
    },
    body: body && JSON.stringify(body),
    signal,
  });
}

const read = async (token, path) => (await ask(token, 'GET', path)).json();
const ticketIn = (link) => new URL(link).hash.replace('#sign-in=', '');
const redeem = (ticket, url) => ask('', 'POST', '/v1/console/sign-in', { body: { ticket }, url });

/** Resolves once the stream is ready. */
async function openStream(token, url) {
  const leaving = new AbortController();
  onTestFinished(() => leaving.abort());
  const response = await ask(token, 'GET', 'console/live', { url, signal: leaving.signal });
  const events = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  const ended = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => parser.feed(text) }))
    .catch(() => undefined);
  const ofType = (type) => events.filter(({ event }) => event === type);
  await expect.poll(() => ofType('ready')).toHaveLength(1);
  const linesFrom = (who) =>
    ofType('line')
      .map(({ data }) => JSON.parse(data))
      .filter(({ from }) => from === who);
  return { ofType, linesFrom, ended, close: () => leaving.abort() };
}

test('the page has a strict policy, and the API keeps its own 404s', async () => {
  const page = await fetch(office.url);
  expect(page.headers.get('content-security-policy')).toContain("default-src 'none'");
  expect(page.headers.get('content-security-policy')).not.toMatch(/unsafe|\*|data:/);
  expect(page.headers.get('referrer-policy')).toBe('no-referrer');

  for (const path of ['/nothing', '/v1/nothing', '/assets/gone.js', '/assets/..%2Findex.html']) {
    const response = await fetch(office.url + path);
    expect([path, response.status]).toEqual([path, 404]);
    expect(response.headers.get('content-type')).toContain('application/problem+json');
    expect(response.headers.get('cache-control')).toBeNull();
  }
});

test('a link holds no token, expires, and cannot be given more time', async () => {
  expect(office.link()).not.toContain(office.site.env.ONDUTY_ADMIN_TOKEN);
  const old = ticketIn(office.link(Date.now() - 31 * 60_000));
  const [expiry, id, signature] = old.split('.');

  expect((await redeem(old)).status).toBe(410);
  expect((await redeem(`${Number(expiry) + 3600}.${id}.${signature}`)).status).toBe(403);
  expect((await redeem('')).status).toBe(403);
  expect((await ask(ticketIn(office.link()), 'GET', 'console/desk')).status).toBe(401);
});

test("a link gives each manager's token, on the record, and only the latest ten stay good", async () => {
  const signIn = async () => (await (await redeem(ticketIn(office.link()))).json()).passes;
  const [ada, bo] = await signIn();
  expect(await read(ada.token, 'console/desk')).toMatchObject({ person: 'mia', oversees: true });
  expect(await read(bo.token, '/v1/employees/bo/console/desk')).toMatchObject({ person: 'boss' });
  expect(await office.onduty.list('tokens')).toContainEqual(
    expect.objectContaining({ id: ada.tokenId, person: 'mia' }),
  );
  expect((await ask(ada.token, 'POST', '/v1/console/passes')).status).toBe(403);
  const longer = ada.token.replace(/(?<=\.)\d+/, (expiry) => Number(expiry) + 1);
  expect((await ask(longer, 'GET', 'console/desk')).status).toBe(401);

  for (let later = 1; later < 10; later++) await signIn();
  expect((await ask(ada.token, 'GET', 'console/desk')).status).toBe(200);
  await signIn();
  expect((await ask(ada.token, 'GET', 'console/desk')).status).toBe(401);
});

test('a sign-in ends when the admin token is changed', async () => {
  const [{ token }] = (await (await redeem(ticketIn(office.link()))).json()).passes;
  const own = await office.tokenOf('mia');
  const changed = await office.secondApi({ ONDUTY_ADMIN_TOKEN: 'another-admin-token-for-a-test' });
  onTestFinished(() => changed.signal('SIGTERM'));
  const status = async (bearer, url) => (await ask(bearer, 'GET', 'console/desk', { url })).status;

  expect(await status(token, office.url)).toBe(200);
  expect(await status(token, changed.url)).toBe(401);
  expect(await status(own, changed.url)).toBe(200);
});

test('every route needs a token, and the chat needs a person who may act', async () => {
  const [sam, reader] = [await office.tokenOf('sam'), await office.tokenOf('mia', 'read')];
  const admin = office.site.env.ONDUTY_ADMIN_TOKEN;
  const { paths } = await office.onduty.get('/v1/openapi.json');
  const guarded = Object.entries(paths).filter(([path]) => /\/console\/(?!sign-in)/.test(path));
  expect(guarded.length).toBeGreaterThan(10);
  for (const [path, methods] of guarded) {
    for (const method of Object.keys(methods)) {
      const response = await ask('wrong', method.toUpperCase(), path.replace(/\{\w+\}/g, 'ada'));
      expect([path, response.status]).toEqual([path, 401]);
    }
  }

  const body = { id: '1', text: 'hello' };
  expect((await ask(admin, 'POST', 'console/chat', { body })).status).toBe(403);
  expect((await ask(reader, 'POST', 'console/chat', { body })).status).toBe(403);
  expect((await ask(sam, 'POST', 'console/chat', { body: { id: '1', text: ' ' } })).status).toBe(
    400,
  );
  expect((await ask(sam, 'GET', 'console/outbox')).status).toBe(403);
  expect((await ask(sam, 'GET', 'console/incidents')).status).toBe(403);
  expect((await ask(sam, 'GET', '/v1/employees/bo/console/live')).status).toBe(401);
  expect((await read(sam, '/v1/console/staff')).employees).toEqual([
    { employee: 'ada', name: 'Ada' },
  ]);
});

test("a person's stream and views hold nothing of other people's", async () => {
  const [mia, kim] = [await office.tokenOf('mia'), await office.tokenOf('kim')];
  const [ofMia, ofKim] = [await openStream(mia), await openStream(kim)];
  const commitments = `console/commitments?since=${new Date().toISOString()}`;

  await office.say('sam', '@sre release version 9');
  await office.say('sam', '@analyst count the teapots');
  await office.say('sam', 'remind me at 4pm to see the dentist');
  await ask(mia, 'POST', 'console/chat', { body: { id: 'private', text: 'hello' } });
  await expect.poll(() => ofMia.linesFrom('employee')).not.toEqual([]);

  expect(ofMia.ofType('changed')).not.toEqual([]);
  expect([...ofKim.ofType('changed'), ...ofKim.ofType('line')]).toEqual([]);
  for (const view of [commitments, 'console/approvals', 'console/tasks']) {
    expect(await read(mia, view)).not.toEqual([]);
    expect(await read(kim, view)).toEqual([]);
  }
  expect(await read(kim, 'console/chat')).toEqual({ lines: [] });
  expect(Object.values((await read(kim, 'console/desk')).waiting)).toEqual([0, 0, 0, 0]);

  expect((await read(kim, 'console/desk')).names).toEqual({ mia: 'Mia Example', kim: 'Kim' });

  await office.say('sam', 'remind Kim at 5pm to call the printer');
  await expect.poll(() => ofKim.ofType('changed')).not.toEqual([]);
  expect(await read(kim, commitments)).toMatchObject([{ description: 'call the printer' }]);
  expect((await read(kim, 'console/desk')).names).toHaveProperty('sam', 'Sam');
});

test("an approval shows a project's goal and the memories, which its executor will read", async () => {
  const mia = await office.tokenOf('mia');
  await ask(mia, 'POST', 'memories', { body: { text: 'I never release on Fridays' } });
  const memory = (await office.onduty.list('memories')).at(-1);
  await office.post('tasks', {
    title: 'Tidy up',
    user_goal: 'Tidy up, and drop the old tables',
    memory_refs: [memory.id],
    subtasks: [{ goal: 'Roll it out', assigned_to: 'sre', operations: ['release'] }],
  });

  await expect
    .poll(async () => (await read(mia, 'console/approvals'))[0]?.proposal.context)
    .toEqual(['Tidy up, and drop the old tables', 'I never release on Fridays']);
});

test('a stream ends when its token is revoked', async () => {
  const { id, token } = await office.post('tokens', { person: 'sam' });
  const stream = await openStream(token);
  await office.onduty.request('DELETE', `/v1/employees/ada/tokens/${id}`, {});
  await stream.ended;
  expect((await ask(token, 'GET', 'console/live')).status).toBe(401);
});

test('a caller may have twenty streams, and one that closes makes room', async () => {
  const token = office.site.env.ONDUTY_ADMIN_TOKEN;
  const streams = await Promise.all(Array.from({ length: 20 }, () => openStream(token)));
  const status = async () => {
    const response = await ask(token, 'GET', 'console/live');
    await response.body.cancel();
    return response.status;
  };
  expect(await status()).toBe(429);
  streams[0].close();
  await expect.poll(status).toBe(200);
});

test('with two replicas, a message is sent only once its own person says that it was shown', async () => {
  const second = await office.secondApi();
  expect((await redeem(ticketIn(office.link()), second.url)).status).toBe(200);
  const [sam, kim] = [await office.tokenOf('sam'), await office.tokenOf('kim')];
  const stream = await openStream(sam, second.url);

  await ask(sam, 'POST', 'console/chat', { body: { id: 'one', text: 'remind me at 6pm to rest' } });
  await expect.poll(() => stream.linesFrom('employee')).toHaveLength(1);
  const [{ id }] = stream.linesFrom('employee');
  const message = async () => (await office.onduty.list('outbox')).find((one) => one.id === id);

  await ask(kim, 'POST', `console/chat/${id}/shown`);
  await ask(sam, 'POST', 'console/chat/another/shown');
  expect(await message()).toMatchObject({ status: 'sending' });

  await ask(sam, 'POST', `console/chat/${id}/shown`);
  await expect.poll(message).toMatchObject({ status: 'sent', channel: 'local', attempts: 1 });

  // An open stream must not keep a replica from stopping.
  second.signal('SIGTERM');
  expect(await second.exited).toBe(0);
});

test("an approval shows a task's notes only to whoever has yet to answer it", async () => {
  const [mia, sam] = [await office.tokenOf('mia'), await office.tokenOf('sam')];
  const cardsOf = async (token) =>
    (await read(token, 'console/approvals')).filter(({ proposal }) =>
      JSON.stringify(proposal).includes('the winter menu'),
    );
  const pending = async () => (await cardsOf(mia)).filter(({ status }) => status === 'pending');
  async function approve() {
    await expect.poll(pending).toHaveLength(1);
    const [{ id }] = await pending();
    expect((await ask(mia, 'POST', `approvals/${id}/approve`, { body: {} })).status).toBe(200);
  }
  const body = {
    task_id: 'winter',
    user_goal: 'Release the forecast for the winter menu',
    assigned_to: 'sre',
    operations: ['release'],
  };
  expect((await ask(sam, 'POST', 'tasks', { body })).status).toBe(202);
  await approve();
  await expect.poll(() => read(sam, 'tasks/winter')).toMatchObject({ status: 'blocked' });

  await ask(sam, 'POST', 'tasks/winter/answer', { body: { text: 'Not before the audit' } });
  await expect.poll(async () => JSON.stringify(await pending())).toContain('the audit');
  expect(await cardsOf(sam)).toContainEqual(expect.objectContaining({ status: 'pending' }));
  expect(JSON.stringify(await cardsOf(sam))).not.toContain('the audit');

  await approve();
  expect(JSON.stringify(await cardsOf(mia))).not.toContain('the audit');
});
