import { constants, deflateRawSync } from 'node:zlib';
import JSZip from 'jszip';

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
export const WAV = Buffer.concat([Buffer.from('RIFF$\0\0\0WAVEfmt '), Buffer.alloc(28)]);

/** It embeds no glyphs, as in the invoices that Chinese software makes. */
const SONG = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H
  /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
  /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>
  /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>] >>`;

function streamOf(text) {
  const hex = Buffer.from(text, 'utf16le').swap16().toString('hex');
  return { data: `BT /F 12 Tf 50 700 Td <${hex}> Tj ET`, filter: '' };
}

/** A page is its text, or a stream. Readers rebuild the index that this leaves out. */
export function pdfOf(pages, trailer = '') {
  const kids = pages.map((_, index) => `${4 + index * 2} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} >>`,
    SONG,
    ...pages.flatMap((page, index) => {
      const { data, filter } = typeof page === 'string' ? streamOf(page) : page;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792]
          /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + index * 2} 0 R >>`,
        `<< /Length ${data.length} ${filter} >>\nstream\n${data}\nendstream`,
      ];
    }),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R ${trailer} >>\n%%EOF`, 'latin1');
}

export const LOCKED = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4
  /O <${'11'.repeat(32)}> /U <${'22'.repeat(32)}> >>`;

/** Unpacks to 2 GB of spaces. */
export function bomb() {
  const block = deflateRawSync(Buffer.alloc(1e6, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const data = `\x78\x9c${block.toString('latin1').repeat(2000)}`;
  return { data, filter: '/Filter /FlateDecode' };
}

export const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
export const row = (...cells) =>
  `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`;

export function docxOf(body) {
  const main = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml';
  const words = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return new JSZip()
    .file(
      '[Content_Types].xml',
      `<Types><Override PartName="/word/document.xml" ContentType="${main}"/></Types>`,
    )
    .file(
      'word/document.xml',
      `<w:document xmlns:w="${words}"><w:body>${body}</w:body></w:document>`,
    )
    .generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' });
}
