import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  silent: '它已经很久没有进展了。',
  repeating: '它一直在重复同样的步骤。',
  drifting: '它似乎偏离了你的要求。',
};
