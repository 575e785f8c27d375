import type { ChatPlatform } from '../../platform.js';
import { MAX_FILE_BYTES } from '../kit/files.js';
import { toFeishu } from './content.js';

const MAX_CHARACTERS = 4000;
/** A post may be 30 KB and a robot's message 20 KB, as a request with its content encoded twice. */
const MAX_BYTES = 18_000;

function fits(markdown: string): boolean {
  if (markdown.length > MAX_CHARACTERS) return false;
  return Buffer.byteLength(JSON.stringify(JSON.stringify(toFeishu(markdown).content))) <= MAX_BYTES;
}

export const feishu: ChatPlatform = {
  name: 'feishu',
  title: 'Feishu or Lark',
  settings: {
    appId: {
      kind: 'id',
      needed: 'always',
      description: 'The App ID (cli_…), under Credentials & Basic Info',
    },
    appSecret: {
      kind: 'secret',
      needed: 'always',
      description: 'The App Secret, under Credentials & Basic Info',
    },
    encryptKey: {
      kind: 'secret',
      needed: 'webhook',
      description: 'The Encrypt Key, under Events & Callbacks',
    },
    verificationToken: {
      kind: 'secret',
      needed: 'webhook',
      description: 'The Verification Token, under Events & Callbacks',
    },
    apiUrl: { kind: 'url', description: 'https://open.larksuite.com for Lark' },
  },
  modes: ['connection', 'webhook'],
  open: false,
  traits: {
    fits,
    gapMs: () => 250,
    perSecond: 15,
    maxFileBytes: MAX_FILE_BYTES,
    maxEdits: 20,
    // A `uuid` is good for an hour.
    doubt: { kind: 'repeat', withinMs: 50 * 60_000 },
  },
  account: async (settings, context) =>
    (await import('./account.js')).feishuAccount(settings, context),
  robot: {
    traits: { fits, gapMs: () => 700, perSecond: 5, doubt: { kind: 'cannot_tell' } },
    open: async (settings, context) => (await import('./robot.js')).feishuRobot(settings, context),
  },
};
