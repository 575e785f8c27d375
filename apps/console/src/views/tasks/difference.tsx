import { useMemo } from 'react';
import { t } from '../../language.js';
import { unmasked } from '../../parts/pieces.js';
import { Verbatim } from '../../parts/text.js';
import { filesIn, type PatchedFile } from './patch.js';

/** A browser slows down beyond these. The download has the rest. */
const MOST_FILES = 100;
const MOST_LINES = 500;
const FILES_OPEN = 5;

export function Difference({ patch }: { patch: string }) {
  const files = useMemo(() => filesIn(patch), [patch]);
  if (files.length === 0) return <Verbatim>{patch}</Verbatim>;
  return (
    <>
      {files.slice(0, MOST_FILES).map((file, index) => (
        <File key={index} file={file} isOpen={index < FILES_OPEN} />
      ))}
      {files.length > MOST_FILES && (
        <p className="quiet">
          {t.tasks.difference.moreFiles({ count: files.length - MOST_FILES })}
        </p>
      )}
    </>
  );
}

function File({
  file: { name, isBinary, notes, lines },
  isOpen,
}: {
  file: PatchedFile;
  isOpen: boolean;
}) {
  const count = (wanted: string) => lines.filter(({ kind }) => kind === wanted).length;
  return (
    <details className="difference" open={isOpen}>
      <summary>
        <code>{unmasked(name)}</code>{' '}
        <span className="quiet">
          {isBinary ? t.tasks.difference.binary() : `+${count('added')} −${count('removed')}`}
        </span>
      </summary>
      {notes.length + lines.length > 0 && (
        <pre>
          {notes.map((note) => (
            <span key={note} className="hunk">
              {note}
            </span>
          ))}
          {lines.slice(0, MOST_LINES).map(({ kind, text }, index) => (
            <span key={index} className={kind}>
              {unmasked(text)}
            </span>
          ))}
        </pre>
      )}
      {lines.length > MOST_LINES && (
        <p className="quiet">
          {t.tasks.difference.moreLines({ count: lines.length - MOST_LINES })}
        </p>
      )}
    </details>
  );
}
