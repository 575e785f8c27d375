import { createRequire } from 'node:module';
import { join } from 'node:path';
import { extractText, getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { UnreadableFile } from '../contents.js';

const MAX_PAGES = 200;

/** unpdf has no character maps. Without them, Chinese in a font that is not embedded is lost. */
const CMAPS = join(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'), '../cmaps/');

export async function pdfText(bytes: Uint8Array): Promise<string> {
  // Apart from the rest, since a failure to load is no fault of the file's.
  await getResolvedPDFJS();
  // unpdf's type for it does not resolve.
  const pdf = (await getDocumentProxy(bytes, {
    cMapUrl: CMAPS,
    cMapPacked: true,
    verbosity: 0,
  }).catch(refuse)) as { numPages: number };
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
