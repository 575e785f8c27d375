import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  waiting: '我在等你。',
  waitingForPermission: '我在等你允许使用 {tool}，请回到我的界面确认。',
};
