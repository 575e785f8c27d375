import { fileTypeFromBuffer } from 'file-type';
import { UnreadableFile, type Contents } from '../contents.js';
import { plainText } from './plain.js';

const MAX_CHARACTERS = 1_000_000;
/** Those that models take. */
const IMAGES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
/** Browsers and phones record voice in these too. */
const RECORDINGS = /^audio\/|^video\/(webm|mp4)$/;

/** Names and media types are often missing or wrong, so only the bytes count. */
export async function parse(bytes: Uint8Array): Promise<Contents> {
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  if (type?.ext === 'pdf') return asText(await (await import('./pdf.js')).pdfText(bytes));
  if (type?.ext === 'docx') return asText(await (await import('./word.js')).wordText(bytes));

  // A text may begin like another format, as "BMI,weight" does like a bitmap.
  const text = plainText(bytes);
  if (!text.includes('\0')) return asText(text);
  if (!type)
    throw new UnreadableFile('It has NUL bytes, and is in no known format. Save text as UTF-8.');

  const { mime: mediaType, ext: extension } = type;
  if (IMAGES.includes(mediaType)) return { kind: 'image', mediaType, extension };
  if (RECORDINGS.test(mediaType)) return { kind: 'audio', mediaType, extension };
  throw new UnreadableFile(
    extension === 'cfb'
      ? 'It is an Office file with a password, or in an old format. Save it as .docx, PDF or CSV, with no password.'
      : `A .${extension} file cannot be read. Text, CSV, PDF, .docx, PNG, JPEG, GIF and WebP can.`,
  );
}

function asText(text: string): Contents {
  if (text.trim() === '') throw new UnreadableFile('It has no text.');
  if (text.length > MAX_CHARACTERS) {
    const limit = MAX_CHARACTERS.toLocaleString('en');
    throw new UnreadableFile(`Its text is over the limit of ${limit} characters.`);
  }
  return { kind: 'text', text: text.replace(/\r\n?/g, '\n') };
}
