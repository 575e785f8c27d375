import type { ChatPlatform } from '../../platform.js';
import { MAX_FILE_BYTES } from '../kit/files.js';
import { toMrkdwn } from './mrkdwn.js';

/** What a section block holds. */
const MAX_CHARACTERS = 3000;

export const slack: ChatPlatform = {
  name: 'slack',
  title: 'Slack',
  settings: {
    botToken: {
      kind: 'secret',
      needed: 'always',
      description: 'The Bot User OAuth Token (xoxb-…), under OAuth & Permissions',
    },
    appToken: {
      kind: 'secret',
      needed: 'connection',
      description: 'An app-level token (xapp-…) with connections:write, under Basic Information',
    },
    signingSecret: {
      kind: 'secret',
      needed: 'webhook',
      description: 'The Signing Secret, under Basic Information',
    },
    apiUrl: { kind: 'url', description: 'In place of https://slack.com' },
  },
  modes: ['connection', 'webhook'],
  open: false,
  traits: {
    fits: (markdown) =>
      markdown.length <= MAX_CHARACTERS && toMrkdwn(markdown).length <= MAX_CHARACTERS,
    gapMs: () => 1000,
    perSecond: 5,
    maxFileBytes: MAX_FILE_BYTES,
    maxEdits: Infinity,
    doubt: { kind: 'look_up' },
  },
  account: async (settings, context) =>
    (await import('./account.js')).slackAccount(settings, context),
};
