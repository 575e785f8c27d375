export const en = {
  colon: ': ',
  fullStop: '.',
  separators: { comma: ', ', semicolon: '; ', and: ' and ', or: ' or ', sentence: ' ' },
} as const;
