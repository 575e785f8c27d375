export const zh = {
  colon: '：',
  fullStop: '。',
  separators: { comma: '、', semicolon: '；', and: '和', or: '或', sentence: '' },
};
