export const en = {
  silent: 'It has shown no progress for a long time.',
  repeating: 'It keeps repeating the same steps.',
  drifting: 'It seems to have drifted from what you asked for.',
} as const;
