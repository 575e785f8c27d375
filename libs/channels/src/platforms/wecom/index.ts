import type { ChatPlatform } from '../../platform.js';
import { MAX_FILE_BYTES } from '../kit/files.js';
import { textOrMarkdown } from '../kit/markdown.js';
import { toBotMarkdown } from './bot-content.js';

/** WeCom cuts off what is past 2,048 bytes, and each message also carries a short reference. */
const MAX_BYTES = 2030;
const MAX_BOT_BYTES = 20_480;
/** It reaches the connection in base64, in one NATS message, which by default holds 1 MB. */
const MAX_BOT_FILE_BYTES = 750_000;

function fits(markdown: string): boolean {
  return (
    markdown.length <= MAX_BYTES && Buffer.byteLength(textOrMarkdown(markdown).content) <= MAX_BYTES
  );
}

export const wecom: ChatPlatform = {
  name: 'wecom',
  title: 'WeCom',
  settings: {
    botId: { kind: 'id', needed: 'connection', description: "The AI bot's Bot ID, under API 配置" },
    botSecret: {
      kind: 'secret',
      needed: 'connection',
      description: "The AI bot's Secret, under API 配置",
    },
    botName: {
      kind: 'id',
      description: "The AI bot's name, by which its mention in a group is found",
    },
    corpId: { kind: 'id', needed: 'webhook', description: 'The 企业ID, under 我的企业' },
    agentId: { kind: 'id', needed: 'webhook', description: "The AgentId, on the app's page" },
    secret: { kind: 'secret', needed: 'webhook', description: "The Secret, on the app's page" },
    token: { kind: 'secret', needed: 'webhook', description: 'The Token, under 接收消息' },
    encodingAesKey: {
      kind: 'secret',
      needed: 'webhook',
      description: 'The EncodingAESKey, under 接收消息',
    },
    apiUrl: {
      kind: 'url',
      description:
        "In place of https://qyapi.weixin.qq.com, or an AI bot's https://openws.work.weixin.qq.com",
    },
  },
  modes: ['connection', 'webhook'],
  open: false,
  traits: {
    fits,
    // More than 30 a minute to one person are dropped, with no error.
    gapMs: () => 2100,
    perSecond: 15,
    maxFileBytes: MAX_FILE_BYTES,
    // The duplicate check covers four hours.
    doubt: { kind: 'repeat', withinMs: 230 * 60_000 },
  },
  connectionTraits: {
    fits: (markdown) =>
      markdown.length <= MAX_BOT_BYTES &&
      Buffer.byteLength(toBotMarkdown(markdown)) <= MAX_BOT_BYTES,
    // A chat takes 30 a minute, and 1,000 an hour.
    gapMs: () => 3700,
    perSecond: 15,
    maxFileBytes: MAX_BOT_FILE_BYTES,
    doubt: { kind: 'cannot_tell' },
  },
  account: async (settings, context) =>
    context.mode === 'connection'
      ? (await import('./bot.js')).wecomBot(settings, context)
      : (await import('./app.js')).wecomApp(settings, context),
  robot: {
    traits: { fits, gapMs: () => 3200, perSecond: 5, doubt: { kind: 'cannot_tell' } },
    open: async (settings, context) => (await import('./robot.js')).wecomRobot(settings, context),
  },
};
