export const en = {
  waiting: 'I am waiting for you.',
  waitingForPermission: 'I am waiting for your permission to use {tool}, at my own prompt.',
} as const;
