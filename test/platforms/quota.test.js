import { platformNamed } from '@onduty/channels';
import { Http } from '@onduty/net';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { openOffice } from './office.js';
import { STAND_INS } from './stand-ins/index.js';
import { startRobot } from './stand-ins/robot.js';
import { standIn } from './stand-ins/server.js';

const MINUTE = 60_000;
const CAUSE = /this month's quota of API calls is used up.*administrator/;
const OVER_QUOTA = [403, { code: 'Forbidden.AccessDenied.ApiCountLimitForOrg' }];

let office;
beforeAll(async () => (office = await openOffice()));
afterAll(() => office.close());

async function started(starting) {
  const chat = await starting;
  onTestFinished(() => chat.close());
  return chat;
}
const start = (name) => started(STAND_INS[name].start(office.clock));
const contextOf = (mode) => ({ mode, now: Date.now, http: new Http({ timeoutMs: 5000 }) });
const HELLO = { id: 'm1', text: 'hi', address: { conversation: 'someone', group: false } };

it.each([
  OVER_QUOTA,
  [200, { errcode: 90030 }],
  [400, { code: '90030' }],
  [200, { errcode: 88, sub_code: '90030' }],
])("knows DingTalk's monthly quota in HTTP %i with %j", async (...answer) => {
  const chat = await start('dingtalk');
  const account = await platformNamed('dingtalk').account(
    chat.settings().values,
    contextOf('connection'),
  );
  chat.quotaAnswer = answer;
  expect(await account.send(HELLO)).toEqual({
    outcome: 'not_sent',
    reason: expect.stringMatching(CAUSE),
  });

  chat.quotaOn = '/v1.0/gateway/';
  expect((await account.check()).at(-1)).toEqual({
    status: 'problem',
    what: expect.stringMatching(CAUSE),
    fix: expect.stringContaining('quota'),
  });
});

it("does not take Feishu's monthly quota for a rate limit", async () => {
  const token = [200, { code: 0, tenant_access_token: 't', expire: 7200 }];
  const route = ({ url }) => (url.pathname.includes('/auth/') ? token : [429, { code: 99991403 }]);
  const { url: apiUrl } = await started(standIn({ now: Date.now, route }));
  const account = await platformNamed('feishu').account({ apiUrl }, contextOf('connection'));
  expect(await account.send(HELLO)).toEqual({
    outcome: 'not_sent',
    reason: expect.stringMatching(CAUSE),
  });
});

it("keeps a robot's message through 90030, and sends it once the quota is raised", async () => {
  const robot = await started(startRobot('dingtalk', office.clock));
  const { yaml, env } = robot.settings();
  const destinations = { team: { channel: 'robot', conversation: 'ops' } };
  const ada = await office.hire({ channels: { robots: { ops: yaml } }, destinations }, env);

  robot.refusal = 90030;
  await ada.request({ type: 'NOTIFY', to: 'team', text: 'The build is done' });
  await ada.runFor(60 * MINUTE);
  expect([...ada.state().outbox.messages.values()]).toMatchObject([
    { transit: { failure: expect.stringMatching(CAUSE) } },
  ]);

  robot.refusal = undefined;
  await ada.runFor(6 * MINUTE);
  expect(robot.posted).toMatchObject([{ text: 'The build is done' }]);
});

it("goes by the person's next channel within a minute", async () => {
  const [dingtalk, telegram] = await Promise.all([start('dingtalk'), start('telegram')]);
  const [first, second] = [dingtalk.settings('webhook'), telegram.settings('webhook')];
  const ada = await office.hire(
    {
      people: { boss: { channels: { dingtalk: 'manager01', telegram: '1001' } } },
      channels: { dingtalk: { ...first.yaml, mode: 'webhook' }, telegram: second.yaml },
    },
    { ...first.env, ...second.env },
  );
  dingtalk.quotaAnswer = OVER_QUOTA;
  await ada.request({ type: 'NOTIFY', to: 'boss', text: 'The build is done' });
  await ada.runFor(MINUTE);
  expect(telegram.posted).toMatchObject([{ text: 'The build is done' }]);
});
