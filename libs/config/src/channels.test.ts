import { expect, it } from 'vitest';
import { parseEmployee } from './parse.js';
import { referencedSecrets } from './references.js';

const parse = (more) =>
  parseEmployee('employee.yaml', `name: Ada\ntimezone: UTC\nmanager: boss\n${more}`);

it.each([
  ['slack: { botToken: "${A}", signingSecret: "${B}" }', { mode: 'webhook', strangers: 'allow' }],
  ['slack: { botToken: "${A}", signingSecret: "${B}", appToken: "${C}" }', { mode: 'connection' }],
  ['telegram: { botToken: "${ONDUTY_BOT_TOKEN}" }', { mode: 'connection', strangers: 'ask' }],
  ['wecom: { botId: aib1, botSecret: "${A}" }', { mode: 'connection' }],
  [
    'wecom: { corpId: ww1, agentId: "2", secret: "${A}", token: "${B}", encodingAesKey: "${C}" }',
    { mode: 'webhook' },
  ],
  ['dingtalk: { clientId: ding1, clientSecret: "${A}", mode: webhook }', { mode: 'webhook' }],
])('reads %s', (account, expected) => {
  expect(Object.values(parse(`channels:\n  ${account}`).accounts)).toMatchObject([expected]);
});

it.each([
  [
    'channels:\n  slack: { botToken: "${A}" }',
    /channels.slack.appToken: is missing. An app-level token/,
  ],
  [
    'channels:\n  telegram: { botToken: "12:hunter2" }',
    /channels.telegram.botToken: expected a reference/,
  ],
  [
    'channels:\n  robots:\n    ops: { platform: wecom, url: "https://example.com/?key=hunter2" }',
    /ops.url: expected a reference/,
  ],
  [
    'channels:\n  webhook: { url: "https://example.com/${ONDUTY_ADMIN_TOKEN}", secret: "${A}" }',
    /channels.webhook.url: .*Onduty's own/,
  ],
  [
    'channels:\n  telegram: { botToken: "${ONDUTY_WORK_NATS_URL}" }',
    /channels.telegram.botToken: .*Onduty's own/,
  ],
  [
    'channels:\n  robots:\n    ops: { platform: wecom, url: "${ONDUTY_DATABASE_URL}" }',
    /channels.robots.ops.url: .*Onduty's own/,
  ],
  [
    'destinations:\n  team: { channel: robot, conversation: ops }',
    /"ops" is not in channels.robots/,
  ],
  [
    'events:\n  github: { secret: "${A}", rules: [{ type: push, to: bos }] }',
    /rules.*to: "bos".*"boss"/,
  ],
])('refuses %j, and shows no secret', (more, message) => {
  expect(() => parse(more)).toThrow(message);
  expect(() => parse(more)).not.toThrow(/hunter2/);
});

it("keeps a person's channels in the order in which they were typed", () => {
  const { people } = parse(
    'people:\n  boss:\n    channels: { telegram: 007, dingtalk: a, slack: U1 }',
  );
  expect(people.boss).toMatchObject({
    reach: ['telegram', 'dingtalk', 'slack'],
    channels: { telegram: '007' },
  });
});

it("knows the channels' secrets, and that an app's id is none", () => {
  const config = parse(`channels:
  feishu: { appId: "\${ID}", appSecret: "\${A}" }
  robots: { ops: { platform: wecom, url: "\${B}" } }
events:
  github: { secret: "\${C}", rules: { type: push } }`);
  expect(referencedSecrets(config, { ID: 'id', A: 'a', B: 'b', C: 'c' })).toEqual(['a', 'b', 'c']);
});
