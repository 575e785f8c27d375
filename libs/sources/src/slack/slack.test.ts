import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { emulator, read, serve, titles } from '../sources.fixture.js';

let slack;
beforeAll(async () => {
  slack = await emulator('slack', {
    tokens: { ann: { login: 'ann' }, duty: { login: 'duty' } },
    slack: {
      users: [{ name: 'ann', real_name: 'Ann Li' }, { name: 'duty' }],
      channels: [{ name: 'ops' }, { name: 'busy' }, { name: 'short' }],
    },
  });
});
afterAll(() => slack.close());

const forward = (path, token, body) =>
  fetch(slack.url + path, {
    method: 'POST',
    body,
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/x-www-form-urlencoded',
    },
  });

async function post(token, channel, text) {
  const answer = await (
    await forward('/api/chat.postMessage', token, new URLSearchParams({ channel, text }))
  ).json();
  expect(answer.ok).toBe(true);
  return answer;
}

function reading(channel, position, { apiUrl = slack.url, ...context } = {}) {
  const account = { slack: { botToken: '${TOKEN}', apiUrl }, env: { TOKEN: 'duty' } };
  return read({ kind: 'slack', channel }, position, { ...account, ...context });
}

it("reads other people's messages as words, with Slack's own links", async () => {
  const { ts, channel } = await post(
    'ann',
    'ops',
    '<!here> a &lt; b, see <https://example.com|the plan>',
  );
  await post('duty', 'ops', 'The brief');
  const { items } = await reading('ops', {});
  expect(items).toMatchObject([
    {
      id: ts,
      title: 'Ann Li: here a < b, see the plan',
      url: `${slack.url}/archives/${channel}/p${ts.replace('.', '')}`,
    },
  ]);
  expect((await reading(channel, { since: Date.parse(items[0].at) + 1 })).items).toEqual([]);
});

it('reads every page, also after a first read that found nothing', async () => {
  const { memo } = await reading('busy', {});
  await post('ann', 'busy', 'First');
  for (let n = 0; n < 200; n++) await post('duty', 'busy', `Filler ${n}`);
  await post('ann', 'busy', 'Last');
  for (const position of [{ since: 0 }, { memo }]) {
    expect(titles(await reading('busy', position))).toEqual(['Ann Li: First', 'Ann Li: Last']);
  }
});

it('waits when asked to, and keeps the oldest messages if the wait is too long', async () => {
  for (const text of ['One', 'Two', 'Three']) await post('ann', 'short', text);
  const waits = [undefined, '2', undefined, '3600'];
  const { url: apiUrl } = await serve(async ({ url, body }) => {
    const wait = url.pathname.endsWith('getPermalink') && waits.shift();
    if (wait) return { status: 429, headers: { 'retry-after': wait } };
    return (await forward(url.pathname, 'duty', body)).text();
  });
  const sleep = vi.fn(async () => undefined);
  const cut = await reading('short', { since: 0 }, { apiUrl: `${apiUrl}/api/`, sleep });
  expect(titles(cut)).toEqual(['Ann Li: One', 'Ann Li: Two']);
  expect(cut.incomplete).toBe('its rate limit was reached');
  expect(sleep.mock.calls.map(([ms]) => ms)).toEqual([2000]);
});

const section = (text) => ({ type: 'section', text: { type: 'mrkdwn', text } });
const plain = (text) => ({ type: 'plain_text', text });
const rich = (...elements) => ({
  type: 'rich_text',
  elements: [{ type: 'rich_text_section', elements }],
});

it.each([
  [
    'Disk on db-2 is 97% full',
    {
      attachments: [
        { fallback: '[no preview available]', blocks: [section('Disk on db-2 is 97% full')] },
      ],
    },
  ],
  [
    'Checkout is down · Five probes failed',
    { attachments: [{ fallback: '', title: 'Checkout is down', text: 'Five probes failed' }] },
  ],
  ['Release 41 was rolled back', { blocks: [section('Release 41 was rolled back')] }],
  ['Rolled back', { text: 'Rolled back', blocks: [section('Rolled back')] }],
  ['Only this', { attachments: [{ fallback: 'Only this' }] }],
  [
    'Paged · Host: db-2',
    { attachments: [{ pretext: 'Paged', fields: [{ title: 'Host', value: 'db-2' }] }] },
  ],
  [
    'New alert · p99 <b> · eu-1 · since 9:00',
    {
      text: 'New alert',
      blocks: [
        { type: 'header', text: plain('p99 <b>') },
        { type: 'section', fields: [plain('eu-1')] },
        { type: 'actions', elements: [{ type: 'button', text: plain('Silence') }] },
        { type: 'of_next_year', text: 7, elements: 'none' },
        { type: 'context', elements: [{ type: 'mrkdwn', text: 'since 9:00' }] },
      ],
    },
  ],
  [
    '@Ann Li see <this> log · db-2 | 97%',
    {
      blocks: [
        rich(
          { type: 'user', user_id: 'U1' },
          { type: 'text', text: ' see <this> ' },
          { type: 'link', url: 'https://example.com/', text: 'log' },
        ),
        {
          type: 'table',
          rows: [[{ type: 'raw_text', text: 'db-2' }, rich({ type: 'text', text: '97%' })]],
        },
      ],
    },
  ],
])("reads %j from an app's blocks and attachments", async (words, content) => {
  const message = { ts: '1.5', subtype: 'bot_message', bot_id: 'B9', username: 'alerts', text: '' };
  const answers = {
    'auth.test': { user_id: 'U0' },
    'conversations.history': { messages: [{ ...message, ...content }] },
    'chat.getPermalink': { permalink: 'https://example.com/p1' },
    'users.info': { user: { real_name: 'Ann Li' } },
  };
  const { url: apiUrl } = await serve(({ url }) =>
    JSON.stringify({ ok: true, ...answers[url.pathname.replace('/api/', '')] }),
  );
  expect(titles(await reading('C0ALERTS1', {}, { apiUrl }))).toEqual([`alerts: ${words}`]);
});

it('names the scope that is missing', async () => {
  const { url: apiUrl } = await serve(() =>
    JSON.stringify({ ok: false, error: 'missing_scope', needed: 'channels:read' }),
  );
  expect((await reading('ops', {}, { apiUrl })).reason).toBe(
    'Slack answered missing_scope (channels:read)',
  );
});

it('fails when Slack refuses', async () => {
  expect((await reading('C0NOTTHERE', {})).reason).toBe('Slack answered channel_not_found');
  expect((await reading('nowhere', {})).reason).toBe(
    'Slack shows the employee no channel #nowhere',
  );
  expect((await reading('ops', {}, { slack: undefined })).reason).toBe(
    'the employee has no Slack account',
  );
});
