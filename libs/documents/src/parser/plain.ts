import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';

/** A byte order mark decides. Without one, what is not UTF-8 was saved by Windows, in Chinese or not. */
export function plainText(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const decode = (defaultEncoding: string) =>
    decodeBuffer(buffer, { defaultEncoding, maxBytes: 3 });
  if (isUtf8(buffer)) return decode('utf-8');

  // Western text has its accents one by one, and GBK reads one with the next letter as a rare character.
  const chinese = decode('gb18030');
  const isChinese = /\p{Script=Han}{2}/u.test(chinese) && !chinese.slice(0, -1).includes('\uFFFD');
  return isChinese ? chinese : decode('windows-1252');
}
