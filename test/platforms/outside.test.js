import { randomBytes } from 'node:crypto';
import { OUTSIDE_HOOKS, platformNamed } from '@onduty/channels';
import { Http } from '@onduty/net';
import { createEmulator } from 'emulate';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { freePort } from '../support/processes.js';
import { eventually, openOffice } from './office.js';

const SECRET = `whsec_${randomBytes(24).toString('base64')}`;

let office;
beforeAll(async () => (office = await openOffice()));
afterAll(() => office.close());

async function emulate(service, seed) {
  const emulator = await createEmulator({ service, port: await freePort(), seed });
  onTestFinished(() => emulator.close());
  return emulator.url.replace('localhost', '127.0.0.1');
}

const told = async (ada) =>
  (await ada.events()).filter(({ type }) => type === 'message.queued').map(({ data }) => data.text);

describe('GitHub', () => {
  it('is heard from an independent emulator, less what the rules drop', async () => {
    const events = {
      github: { secret: '${HOOK}', rules: [{ type: 'issues.opened', keywords: 'login' }] },
    };
    const ada = await office.hire({ events }, { HOOK: SECRET });
    const url = await emulate('github', {
      tokens: { token1: { login: 'kim', scopes: ['repo', 'admin:repo_hook'] } },
      github: { users: [{ login: 'kim' }], repos: [{ owner: 'kim', name: 'api' }] },
    });
    const post = (path, body) =>
      fetch(`${url}/repos/kim/api/${path}`, {
        method: 'POST',
        headers: { authorization: 'Bearer token1' },
        body: JSON.stringify(body),
      });

    await post('hooks', {
      events: ['issues'],
      config: { url: ada.hookUrl('github'), secret: SECRET, content_type: 'json' },
    });
    await post('issues', { title: 'A typo' });
    await post('issues', { title: 'Login fails 登录失败' });
    await eventually(async () =>
      expect(await told(ada)).toEqual([
        expect.stringMatching(
          /kim\/api.*\n- #2 Login fails 登录失败 \(issues.opened, kim\) http.*issues\/2$/,
        ),
      ]),
    );
  });

  it("agrees with the example in GitHub's own guide", () => {
    const headers = {
      'x-hub-signature-256':
        'sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17',
    };
    const verdictOn = (text) =>
      OUTSIDE_HOOKS.github({ headers, body: Buffer.from(text) }, "It's a Secret to Everybody")
        .verdict;
    expect(['Hello, World!', 'Hello, World?'].map(verdictOn)).toEqual(['malformed', 'forged']);
  });
});

it('takes a signed CloudEvent once, and says what is wrong with any other', async () => {
  const events = { cloudevents: { secret: '${HOOK}', rules: { type: 'alert.*' } } };
  const ada = await office.hire({ events }, { HOOK: SECRET });
  const event = {
    specversion: '1.0',
    id: '1',
    source: 'monitor',
    type: 'alert.fired',
    data: { title: `Disk is full ${SECRET}`, url: 'javascript:x' },
  };

  async function post(payload, { secret = SECRET, ageMs = 0 } = {}) {
    const [body, id, at] = [
      JSON.stringify(payload),
      randomBytes(4).toString('hex'),
      new Date(office.clock.now() - ageMs),
    ];
    const headers = {
      'content-type': 'application/cloudevents+json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(at / 1000)),
      'webhook-signature': `v1,old ${new Webhook(secret).sign(id, at, body)}`,
    };
    return ada.post('cloudevents', { method: 'POST', headers, body });
  }

  expect((await post(event, { secret: 'whsec_b3RoZXI=' })).status).toBe(401);
  expect((await post(event, { ageMs: 301_000 })).status).toBe(401);
  expect((await (await post({ ...event, id: undefined })).json()).detail).toMatch(
    /not a CloudEvent.*id/s,
  );
  for (const payload of [event, event, { ...event, id: '2', type: 'heartbeat' }])
    expect((await post(payload)).status).toBe(200);

  await ada.runFor(1000);
  expect(await told(ada)).toEqual([expect.stringMatching(/^\*\*monitor\*\*\n- Disk is full \S+$/)]);
  expect(JSON.stringify(await ada.events())).not.toContain(SECRET);
});

it('posts to an independent emulator of Slack, and finds its message in the history', async () => {
  const apiUrl = await emulate('slack', {
    tokens: { token1: { login: 'U000000001' } },
    slack: { channels: [{ name: 'ops' }] },
  });
  const context = { mode: 'webhook', now: Date.now, http: new Http({ timeoutMs: 5000 }) };
  const slack = await platformNamed('slack').account({ botToken: 'token1', apiUrl }, context);
  const listed = await (
    await fetch(`${apiUrl}/api/conversations.list`, {
      method: 'POST',
      headers: { authorization: 'Bearer token1' },
    })
  ).json();
  const address = { conversation: listed.channels[0].id, group: true };

  const sent = await slack.send({ id: 'm1', address, text: '**你好**' });
  const inThread = { id: 'm2', address: { ...address, thread: sent.receiptId }, text: 'more' };
  const replied = await slack.send(inThread);
  expect([sent.outcome, replied.outcome]).toEqual(['confirmed', 'confirmed']);

  expect(await slack.findSent({ id: 'm1', address }, Date.now())).toEqual(sent);
  expect(await slack.findSent(inThread, Date.now())).toEqual(replied);
  expect(await slack.findSent({ id: 'm3', address }, Date.now())).toEqual({ outcome: 'absent' });
  expect(
    await slack.send({ id: 'm4', address: { conversation: 'C404', group: true }, text: 'x' }),
  ).toEqual({ outcome: 'rejected', reason: 'channel_not_found' });
});
