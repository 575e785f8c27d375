import { useMutation } from '@tanstack/react-query';
import { Fragment, useEffect, useRef, useState } from 'react';
import { call } from '../api/client.js';
import { useRead, useViewer } from '../api/hooks.js';
import type { ConsoleLine } from '../api/routes.js';
import { t } from '../language.js';
import { Icon } from '../parts/icon.js';
import { Page } from '../parts/page.js';
import { Empty, Failure, Note } from '../parts/states.js';
import { Message, Text, Why } from '../parts/text.js';
import { AsManager } from '../session/as-manager.js';
import { dayOf, startOfDay, timeOf } from '../time.js';

/** A draft outlives a look at another view. Its id makes a second try count once. */
const drafts = new WeakMap<object, { id: string; text: string }>();

interface ChatProps {
  live: ConsoleLine[];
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

function Conversation({ live, isTyping }: ChatProps) {
  const { name, mayAct } = useViewer();
  const history = useRead('GET /console/chat');
  const lines = merged(history.data?.lines ?? [], live);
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

function Bubble({ line: { id, from, text, at } }: { line: ConsoleLine }) {
  const { name } = useViewer();
  return (
    <div className={`line ${from}`}>
      <span className="unseen">{from === 'person' ? t.chat.you() : name}</span>
      <p>{from === 'employee' ? <Message>{text}</Message> : <Text>{text}</Text>}</p>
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
function draftOf(text: string) {
  return { id: crypto.getRandomValues(new Uint32Array(4)).join('-'), text };
}

function useComposer() {
  const { access } = useViewer();
  const [draft, setDraft] = useState(() => drafts.get(access) ?? draftOf(''));
  useEffect(() => void drafts.set(access, draft), [access, draft]);

  const sending = useMutation({
    mutationFn(message: typeof draft) {
      const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      return call(access, 'POST /console/chat', { body: { ...message, timezone } });
    },
    // In order, however fast they are typed.
    scope: { id: 'chat' },
    onError: (_error, failed) =>
      setDraft(({ text }) => (text === '' ? failed : draftOf(`${failed.text}\n${text}`))),
  });

  return {
    text: draft.text,
    error: sending.error,
    type: (text: string) => setDraft(draftOf(text)),
    send: (text = draft.text) => {
      if (text.trim() === '') return;
      sending.mutate(text === draft.text ? draft : draftOf(text));
      setDraft(draftOf(''));
    },
  };
}

function Composer({ text, error, type, send }: ReturnType<typeof useComposer>) {
  const { name } = useViewer();
  const label = t.common.writeTo({ name });
  return (
    <>
      {error && <Failure error={error} />}
      <form
        className="composer"
        onSubmit={(event) => {
          event.preventDefault();
          send();
        }}
      >
        <textarea
          rows={1}
          autoFocus={matchMedia('(pointer: fine)').matches}
          aria-label={label}
          placeholder={label}
          enterKeyHint="send"
          value={text}
          onChange={({ target }) => type(target.value)}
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
