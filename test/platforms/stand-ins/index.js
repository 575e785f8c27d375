import { startDingtalk } from './dingtalk.js';
import { startFeishu } from './feishu.js';
import { startSlack } from './slack.js';
import { startTelegram } from './telegram.js';
import { startWecomBot } from './wecom-bot.js';
import { startWecom } from './wecom.js';

/**
 * Each is written from its platform's documentation, and imports nothing from the adapter. Besides
 * what `server.js` gives it, it has `settings(mode)`, two `people`, a `group` if the platform has
 * any, `hook(event)` and `forge(request)`, and `push(event)` if it has a connection.
 * One with a `mode` is for a `platform` that is another product in that mode.
 *
 * An event is `{ id, from }` with `text` (and `group`, `mentioned`), `voice`, `file`,
 * `click` or `recall`. With `text`, `edit` is the id of the message that gets it, and `quote` is
 * `{ from, text, file }`. `forward` is a list of `{ from, text }`.
 */
export const STAND_INS = {
  dingtalk: {
    start: startDingtalk,
    has: ['webhook', 'tokens', 'groups', 'directory', 'quotes', 'forwards', 'typing'],
  },
  feishu: {
    start: startFeishu,
    has: [
      'webhook',
      'tokens',
      'groups',
      'directory',
      'buttons',
      'recalls',
      'quotes',
      'quotesById',
      'authors',
      'forwards',
      'typing',
    ],
  },
  slack: {
    start: startSlack,
    has: [
      'webhook',
      'groups',
      'directory',
      'buttons',
      'recalls',
      'edits',
      'quotes',
      'quotesById',
      'authors',
      'forwards',
      'typing',
    ],
  },
  wecom: { start: startWecom, has: ['webhook', 'tokens', 'directory'] },
  wecomBot: {
    start: startWecomBot,
    platform: 'wecom',
    mode: 'connection',
    has: ['groups', 'quotes'],
  },
  telegram: {
    start: startTelegram,
    has: ['webhook', 'groups', 'buttons', 'edits', 'quotes', 'authors', 'forwards', 'typing'],
  },
};
