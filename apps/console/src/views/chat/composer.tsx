import { useEffect, useId, useState } from 'react';
import { useViewer } from '../../api/hooks.js';
import { t } from '../../language.js';
import { Icon } from '../../parts/icon.js';
import { excessIn, FieldHint } from '../../parts/limits.js';
import { useStore } from '../../store.js';
import { AttachButton, Attached, problemWith } from './attachments.js';
import { draftOf } from './draft.js';

const MAX_CHARACTERS = 32_000;

export function Composer({ onSend }: { onSend: (text: string, files: File[]) => void }) {
  const viewer = useViewer();
  const draft = draftOf(viewer);
  const text = useStore(draft.text);
  const files = useStore(draft.files);
  const [refusal, setRefusal] = useState<string>();
  const excess = excessIn(text, MAX_CHARACTERS);
  const hintId = useId();
  const label = t.common.writeTo({ name: viewer.name });

  const attach = (all: File[]) => {
    const problem = problemWith(all);
    setRefusal(problem);
    if (problem === undefined) draft.files.set(all);
  };
  const add = (more: Iterable<File>) => attach([...files, ...more]);
  useDroppedFiles(add);

  const send = () => {
    if (excess) return;
    if (text.trim() === '' && files.length === 0) {
      setRefusal(t.fields.blank());
      return;
    }
    onSend(text.trim(), files);
    setRefusal(undefined);
    draft.text.set('');
    draft.files.set([]);
  };

  return (
    <>
      <FieldHint id={hintId} fault={excess ?? refusal} text={text} limit={MAX_CHARACTERS} />
      <Attached
        files={files}
        onRemove={(file) => attach(files.filter((other) => other !== file))}
      />
      <form
        className="composer"
        onSubmit={(event) => {
          event.preventDefault();
          send();
        }}
      >
        <AttachButton onPick={add} />
        <textarea
          rows={1}
          autoFocus={matchMedia('(pointer: fine)').matches}
          aria-label={label}
          aria-describedby={hintId}
          aria-invalid={excess !== undefined}
          placeholder={label}
          enterKeyHint="send"
          value={text}
          onChange={({ target }) => {
            setRefusal(undefined);
            draft.text.set(target.value);
          }}
          onPaste={({ clipboardData }) => {
            // A spreadsheet's cells are copied as text, with a picture of them beside it.
            if (!clipboardData.types.includes('text/plain')) add(clipboardData.files);
          }}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || isComposing(event.nativeEvent)) return;
            event.preventDefault();
            send();
          }}
        />
        <button className="primary" aria-label={t.chat.send()}>
          <Icon name="send" />
        </button>
      </form>
    </>
  );
}

/** Anywhere on the page, where the browser would otherwise open the file. */
function useDroppedFiles(onDrop: (files: FileList) => void): void {
  useEffect(() => {
    const leaving = new AbortController();
    const take = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') onDrop(event.dataTransfer.files);
    };
    addEventListener('dragover', take, { signal: leaving.signal });
    addEventListener('drop', take, { signal: leaving.signal });
    return () => leaving.abort();
  }, [onDrop]);
}

/** Enter also picks a word in an input method, which Safari tells only by this key code. */
function isComposing(event: { isComposing: boolean; keyCode: number }): boolean {
  return event.isComposing || event.keyCode === 229;
}
