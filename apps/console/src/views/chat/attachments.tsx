import { useRef } from 'react';
import { t } from '../../language.js';
import { Icon } from '../../parts/icon.js';

const MAX_FILES = 10;
const MB_EACH = 10;
const MB_IN_ALL = 20;

/** Why the API would refuse these, which is better said before they are sent. */
export function problemWith(files: File[]): string | undefined {
  const empty = files.find(({ size }) => size === 0);
  if (empty) return t.files.empty({ name: empty.name });
  const isOver =
    files.length > MAX_FILES ||
    files.some(({ size }) => size > MB_EACH * 1e6) ||
    files.reduce((sum, { size }) => sum + size, 0) > MB_IN_ALL * 1e6;
  return isOver ? t.files.limits({ count: MAX_FILES, each: MB_EACH, all: MB_IN_ALL }) : undefined;
}

export class Unreadable extends Error {}

export function attachmentOf(file: File) {
  return new Promise<{ name: string; mediaType: string; data: string }>((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Unreadable(t.files.unreadable({ name: file.name })));
    reader.onload = () => {
      const url = reader.result as string;
      resolve({ name: file.name, mediaType: file.type, data: url.slice(url.lastIndexOf(',') + 1) });
    };
    reader.readAsDataURL(file);
  });
}

export function AttachButton({ onPick }: { onPick: (files: File[]) => void }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          // So that the same file can be picked again.
          target.value = '';
        }}
      />
      <button
        type="button"
        className="subtle"
        aria-label={t.files.attach()}
        onClick={() => picker.current?.click()}
      >
        <Icon name="attach" />
      </button>
    </>
  );
}

export function Attached({ files, onRemove }: { files: File[]; onRemove: (file: File) => void }) {
  if (files.length === 0) return null;
  return (
    <div className="attached">
      {files.map((file, index) => (
        <button
          key={index}
          className="file"
          aria-label={t.files.remove({ name: file.name })}
          onClick={() => onRemove(file)}
        >
          <span>{file.name}</span>
          <Icon name="close" />
        </button>
      ))}
    </div>
  );
}
