import { expect, it } from 'vitest';
import { sendWithFile } from './file.js';

const file = { name: 'a.csv', mediaType: 'text/csv', size: 3, blob: 'b' };
const WORDS = 'I cannot send the file a.csv here. It is with its task in the console.';
const stored = async () => Buffer.from('1,2');

it.each([
  ['takes it', 3, stored, 'confirmed', ['1,2'], 'confirmed'],
  ['takes no files', undefined, stored, 'confirmed', [WORDS], 'confirmed'],
  ['takes smaller ones', 2, stored, 'confirmed', [WORDS], 'confirmed'],
  ['refuses it', 3, stored, 'rejected', ['1,2', WORDS], 'confirmed'],
  ['may have taken it', 3, stored, 'unknown', ['1,2'], 'unknown'],
  ['waits for the store', 3, () => Promise.reject(new Error()), 'confirmed', [], 'not_sent'],
])(
  'sends a file, or a word, to a channel that %s',
  async (_, maxFileBytes, get, ofFile, sent, outcome) => {
    const seen = [];
    const send = async (delivery) => {
      seen.push(delivery.file?.bytes.toString() ?? delivery.text);
      return { outcome: delivery.file ? ofFile : 'confirmed' };
    };
    const way = { channel: { send }, traits: { maxFileBytes }, blobs: { get } };
    const result = await sendWithFile(
      { text: 'a.csv' },
      { file, recipient: { language: 'en' } },
      way,
    );
    expect([seen, result.outcome]).toEqual([sent, outcome]);
  },
);
