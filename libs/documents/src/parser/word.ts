import { convert } from 'html-to-text';
import mammoth from 'mammoth';
import { UnreadableFile } from '../contents.js';

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];

/** By way of HTML, since mammoth's raw text loses footnotes and the rows of tables. */
export async function wordText(bytes: Uint8Array): Promise<string> {
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  const { value: html } = await mammoth
    .convertToHtml({ buffer: Buffer.from(bytes) }, { convertImage })
    .catch(() => Promise.reject(new UnreadableFile('The Word file is damaged.')));
  return convert(html, {
    wordwrap: false,
    selectors: [
      { selector: 'table', format: 'dataTable', options: { uppercaseHeaderCells: false } },
      ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
    ],
  });
}
