import { useMutation } from '@tanstack/react-query';
import { Fragment, useEffect, useRef, useState } from 'react';
import { send } from '../api/client.js';
import { useRead, useViewer } from '../api/hooks.js';
import type { ConsoleLine } from '../api/routes.js';
import { t } from '../language.js';
import { Download } from '../parts/download.js';
import { Icon } from '../parts/icon.js';
import { Page } from '../parts/page.js';
import { Empty, Failure, Note } from '../parts/states.js';
import { Message, Text, Why } from '../parts/text.js';
import { AsManager } from '../session/as-manager.js';
import { dayOf, startOfDay, timeOf } from '../time.js';
import { AttachButton, Attached, attachmentOf, problemWith } from './attachments.js';

/** Files on a slow line. */
const UPLOAD_TIMEOUT_MS = 60_000;
const FILE_ROUTE = 'GET /console/chat/{id}/file';

/** A draft outlives a look at another view. Its id makes a second try count once. */
const drafts = new WeakMap<object, { id: string; text: string; files: File[] }>();

interface ChatProps {
  live: ConsoleLine[];
  edits: Record<string, string>;
  isTyping: boolean;
}

export function Chat(props: ChatProps) {
  const { person } = useViewer();
  if (person !== null) return <Conversation {...props} />;
  return (
    <Page title={t.views.chat()}>
      <AsManager />
    </Page>
  );
}

function Conversation({ live, edits, isTyping }: ChatProps) {
  const { name, mayAct } = useViewer();
  const history = useRead('GET /console/chat');
  const lines = merged(history.data?.lines ?? [], live).map((line) => ({
    ...line,
    text: edits[line.id] ?? line.text,
  }));
  const composer = useComposer();

  const log = useRef<HTMLDivElement>(null);
  const lastId = lines.at(-1)?.id;
  useEffect(() => {
    // The log is laid out in reverse, so its end is at 0.
    log.current?.scrollTo(0, 0);
  }, [lastId]);

  return (
    <Page title={t.chat.title({ name })} className="chat">
      <div className="log" ref={log} role="log" tabIndex={0} aria-label={t.chat.messages()}>
        <div>
          {history.error && <Failure error={history.error} retry={() => void history.refetch()} />}
          {history.isSuccess && lines.length === 0 && (
            <Empty
              icon="chat"
              title={t.chat.empty()}
              action={mayAct && <Openers onPick={composer.send} />}
            >
              {t.chat.emptyHint({ name })}
            </Empty>
          )}
          {lines.map((line, index) => (
            <Fragment key={line.id}>
              {startOfDay(line.at) !== startOfDay(lines[index - 1]?.at ?? 0) && (
                <p className="day">{dayOf(line.at)}</p>
              )}
              <Bubble line={line} />
            </Fragment>
          ))}
          {isTyping && <p className="typing">{t.chat.typing({ name })}</p>}
        </div>
      </div>
      {mayAct ? <Composer {...composer} /> : <Note>{t.chat.readOnly()}</Note>}
    </Page>
  );
}

/** The history has only the latest lines, and the stream only those that came while it was open. */
function merged(history: ConsoleLine[], live: ConsoleLine[]): ConsoleLine[] {
  const byId = new Map([...live, ...history].map((line) => [line.id, line]));
  return [...byId.values()].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

function Said({ line: { id, from, text, files = [] } }: { line: ConsoleLine }) {
  if (from === 'person') {
    return (
      <>
        {files.map((name, index) => (
          <p key={index} className="file">
            <Icon name="attach" />
            <span>{name}</span>
          </p>
        ))}
        {text !== '' && (
          <p>
            <Text>{text}</Text>
          </p>
        )}
      </>
    );
  }
  const [name] = files;
  if (name !== undefined) return <Download name={name} route={FILE_ROUTE} params={{ id }} />;
  return (
    <p>
      <Message>{text}</Message>
    </p>
  );
}

function Bubble({ line }: { line: ConsoleLine }) {
  const { id, from, at } = line;
  const { name } = useViewer();
  return (
    <div className={`line ${from}`}>
      <span className="unseen">{from === 'person' ? t.chat.you() : name}</span>
      <Said line={line} />
      <div className="meta">
        <time dateTime={at}>{timeOf(at)}</time>
        {from === 'employee' && <Why id={id} />}
      </div>
    </div>
  );
}

function Openers({ onPick }: { onPick: (text: string) => void }) {
  return (
    <div className="openers">
      {Object.entries(t.chat.openers).map(([key, opener]) => (
        <button key={key} onClick={() => onPick(opener())}>
          {opener()}
        </button>
      ))}
    </div>
  );
}

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
function draftOf(text: string, files: File[] = []) {
  return { id: crypto.getRandomValues(new Uint32Array(4)).join('-'), text, files };
}

function useComposer() {
  const { access } = useViewer();
  const [draft, setDraft] = useState(() => drafts.get(access) ?? draftOf(''));
  useEffect(() => void drafts.set(access, draft), [access, draft]);

  const [refusal, setRefusal] = useState<string>();

  const sending = useMutation({
    async mutationFn({ files, ...message }: typeof draft) {
      const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      const attachments = await Promise.all(files.map(attachmentOf));
      const signal = files.length > 0 ? AbortSignal.timeout(UPLOAD_TIMEOUT_MS) : undefined;
      const body = { ...message, attachments, timezone };
      await send(access, 'POST /console/chat', { body, signal });
    },
    // In order, however fast they are typed.
    scope: { id: 'chat' },
    onError: (_error, failed) =>
      setDraft(({ text, files }) =>
        text === '' && files.length === 0
          ? failed
          : draftOf(`${failed.text}\n${text}`.trim(), [...failed.files, ...files]),
      ),
  });

  return {
    text: draft.text,
    files: draft.files,
    error: sending.error,
    refusal,
    type: (text: string) => setDraft(draftOf(text, draft.files)),
    attach: (files: File[]) => {
      const problem = problemWith(files);
      setRefusal(problem);
      if (problem === undefined) setDraft(draftOf(draft.text, files));
    },
    send: (text = draft.text) => {
      if (text.trim() === '' && draft.files.length === 0) return;
      setRefusal(undefined);
      sending.mutate(text === draft.text ? draft : draftOf(text, draft.files));
      setDraft(draftOf(''));
    },
  };
}

function Composer(composer: ReturnType<typeof useComposer>) {
  const { text, files, error, refusal, type, attach, send } = composer;
  const add = (more: Iterable<File>) => attach([...files, ...more]);
  const { name } = useViewer();
  const label = t.common.writeTo({ name });
  return (
    <>
      {error && <Failure error={error} />}
      {refusal && <Note tone="bad">{refusal}</Note>}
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
          placeholder={label}
          enterKeyHint="send"
          value={text}
          onChange={({ target }) => type(target.value)}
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

/** Enter also picks a word in an input method, which Safari tells only by this key code. */
function isComposing(event: { isComposing: boolean; keyCode: number }): boolean {
  return event.isComposing || event.keyCode === 229;
}
