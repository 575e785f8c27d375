import type { ChatPlatform } from '../../platform.js';
import { MAX_FILE_BYTES } from '../kit/files.js';
import { toHtml } from './html.js';

const MAX_CHARACTERS = 4096;

export const telegram: ChatPlatform = {
  name: 'telegram',
  title: 'Telegram',
  settings: {
    botToken: {
      kind: 'secret',
      needed: 'always',
      description: 'The token that @BotFather gave you',
    },
    webhookSecret: {
      kind: 'secret',
      needed: 'webhook',
      description: 'The secret_token that you gave to setWebhook',
    },
    apiUrl: { kind: 'url', description: 'In place of https://api.telegram.org' },
  },
  modes: ['connection', 'webhook'],
  open: true,
  traits: {
    // Telegram counts without the tags, so this errs on the safe side.
    fits: (markdown) =>
      markdown.length <= MAX_CHARACTERS && toHtml(markdown).length <= MAX_CHARACTERS,
    gapMs: ({ group }) => (group ? 3000 : 1000),
    perSecond: 25,
    maxFileBytes: MAX_FILE_BYTES,
    maxEdits: Infinity,
    doubt: { kind: 'cannot_tell' },
  },
  account: async (settings, context) =>
    (await import('./account.js')).telegramAccount(settings, context),
};
