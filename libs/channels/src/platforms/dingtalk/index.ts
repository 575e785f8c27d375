import type { Traits } from '@onduty/delivery';
import type { ChatPlatform } from '../../platform.js';
import { MAX_FILE_BYTES } from '../kit/files.js';
import { toDingtalk, MAX_CHARACTERS } from './content.js';

/** For a group message's `msgParam`. */
const MAX_BYTES = 15_000;

const traits: Traits = {
  fits: (markdown) =>
    markdown.length <= MAX_CHARACTERS &&
    Buffer.byteLength(JSON.stringify(toDingtalk(markdown))) <= MAX_BYTES,
  // Past 20 a minute, a robot is blocked for ten.
  gapMs: () => 3200,
  perSecond: 15,
  doubt: { kind: 'cannot_tell' },
};

export const dingtalk: ChatPlatform = {
  name: 'dingtalk',
  title: 'DingTalk',
  settings: {
    clientId: {
      kind: 'id',
      needed: 'always',
      description: 'The Client ID (AppKey), under 凭证与基础信息',
    },
    clientSecret: {
      kind: 'secret',
      needed: 'always',
      description: 'The Client Secret (AppSecret), under 凭证与基础信息',
    },
    robotCode: { kind: 'id', description: "The robot's code, if it differs from the Client ID" },
    apiUrl: {
      kind: 'url',
      description: 'In place of both https://api.dingtalk.com and https://oapi.dingtalk.com',
    },
  },
  modes: ['connection', 'webhook'],
  open: false,
  traits: { ...traits, maxFileBytes: MAX_FILE_BYTES },
  account: async (settings, context) =>
    (await import('./account.js')).dingtalkAccount(settings, context),
  robot: {
    traits,
    open: async (settings, context) =>
      (await import('./robot.js')).dingtalkRobot(settings, context),
  },
};
