import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  changed: '分支 {branch}：改动了{files}个文件，+{added} −{removed}。',
  unchanged: '分支 {branch} 上没有改动。',
  notCommitted: '改动在 {tree} 里，没能提交：{why}',
  newSession: '编程助手没能恢复原来的会话，已在同一目录里另起了一个。',
  saidNothing: '编程助手结束时没有留下说明。',
};
