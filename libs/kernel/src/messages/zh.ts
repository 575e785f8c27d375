import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  refusals: {
    'not-the-owner': '那是别人的事项，所以我没有改动。',
    'not-permitted': '按规则你不能让我做这件事，所以我没有办。',
    'needs-a-person': '这件事需要有人提出，所以我没有办。',
    'not-a-command': '这件事需要你单独发一条指令，所以我没有办。',
    unattended: '这件事需要有人直接向我提出，所以没有办。',
    'changed-twice': '这会同时把一件事改两次，所以没有改动。请一次只改一处。',
    'no-change': '现在已经是这样了，所以没有改动。',
  },
};
