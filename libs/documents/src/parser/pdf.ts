import { extractText, getDocumentProxy } from 'unpdf';
import { UnreadableFile } from '../contents.js';

const MAX_PAGES = 200;

/** unpdf takes the character maps from `pdfjs-dist`. Without them, Chinese in a standard font is lost. */
export async function pdfText(bytes: Uint8Array): Promise<string> {
  const pdf = await getDocumentProxy(bytes, { verbosity: 0 }).catch(refuse);
  if (pdf.numPages > MAX_PAGES)
    throw new UnreadableFile(`It has ${pdf.numPages} pages, over the limit of ${MAX_PAGES}.`);

  const pages = (await extractText(pdf).catch(refuse)).text.map((page) => page.trim());
  if (pages.every((page) => page === ''))
    throw new UnreadableFile('The PDF has no text, so it may be a scan. Send its pages as images.');
  return pages
    .map((page, index) => `[Page ${index + 1}]\n${page || '(no text; it may be a picture)'}`)
    .join('\n\n');
}

function refuse(error: unknown): never {
  const isLocked = error instanceof Error && error.name === 'PasswordException';
  throw new UnreadableFile(
    isLocked ? 'The PDF has a password. Send a copy without one.' : 'The PDF is damaged.',
  );
}
