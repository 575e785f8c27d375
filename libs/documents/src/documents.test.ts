import { expect, it } from 'vitest';
import { contentsOf, textOf } from './index.js';
import { parse } from './parser/parse.js';
import { bomb, docxOf, LOCKED, paragraph, pdfOf, PNG, row, WAV } from './samples.fixture.js';

const TABLE = 'name,city\nZhang,北京\n';
const never = new AbortController().signal;

it.each([
  ['UTF-8', Buffer.from(TABLE), TABLE],
  ['a byte order mark and CRLF', Buffer.from(`\ufeff${TABLE.replaceAll('\n', '\r\n')}`), TABLE],
  ['UTF-16', Buffer.from(`\ufeff${TABLE}`, 'utf16le'), TABLE],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TABLE}`, 'utf16le').swap16(), TABLE],
  ['GBK', Buffer.from('name,city\nZhang,\xb1\xb1\xbe\xa9\n', 'latin1'), TABLE],
  ['Windows-1252', Buffer.from('It\x92s in Z\xfcrich', 'latin1'), 'It’s in Zürich'],
  ['the first letters of a bitmap', Buffer.from('BMI,weight'), 'BMI,weight'],
  [
    'a tag that names another encoding',
    Buffer.from('<meta charset="gbk">你'),
    '<meta charset="gbk">你',
  ],
])('reads text with %s', async (_, bytes, text) => {
  expect(await parse(bytes)).toEqual({ kind: 'text', text });
});

it('reads a PDF by pages, in another process, with Chinese in a font that it does not embed', async () => {
  expect(await textOf(pdfOf(['合计 1200 元', '', 'Due in May']), never)).toBe(
    '[Page 1]\n合计 1200 元\n\n[Page 2]\n(no text; it may be a picture)\n\n[Page 3]\nDue in May',
  );
});

it("keeps the rows of a Word file's table", async () => {
  const table = `<w:tbl>${row('Item', 'Price')}${row('Tea', '12')}</w:tbl>`;
  const { text } = await parse(await docxOf(paragraph('报价单') + table));
  expect(text).toMatch(/^报价单\s+Item +Price\s+Tea +12$/);
});

it('tells a picture and a recording by their bytes', async () => {
  expect(await parse(PNG)).toMatchObject({ kind: 'image', mediaType: 'image/png' });
  expect(await parse(WAV)).toMatchObject({ kind: 'audio', extension: 'wav' });
});

it.each([
  ['a scan', pdfOf(['', '']), /may be a scan/],
  ['a PDF with a password', pdfOf(['Pay'], LOCKED), /has a password/],
  ['a PDF that is cut off', pdfOf(['Pay']).subarray(0, 60), /damaged/],
  ['too many pages', pdfOf(Array(201).fill('x')), /201 pages, over the limit of 200/],
  ['too much text', Buffer.alloc(1_000_001, 'x'), /limit of 1,000,000 characters/],
  ['an old Word file', Buffer.from('d0cf11e0a1b11ae100000000', 'hex'), /old format/],
  ['an archive', Buffer.from('1f8b080000000000', 'hex'), /\.gz file cannot be read/],
  ['blank lines', Buffer.from('\n \n'), /no text/],
])('says why it cannot read %s', async (_, bytes, why) => {
  await expect(parse(new Uint8Array(bytes))).rejects.toThrow(why);
});

it.each([
  [{ seconds: 60, megabytes: 150 }, /limit of 150 MB/],
  [{ seconds: 0.2, megabytes: 4000 }, /limit of 0.2 seconds/],
])('stops a file that unpacks to gigabytes at %o, and reads the next', async (limits, why) => {
  const first = contentsOf(pdfOf([bomb()]), never, limits);
  const next = textOf(Buffer.from('fine'), never);
  await expect(first).rejects.toThrow(why);
  expect(await next).toBe('fine');
});
