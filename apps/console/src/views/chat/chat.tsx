import { Fragment, useEffect } from 'react';
import { useRead, useViewer } from '../../api/hooks.js';
import type { ConsoleLine } from '../../api/routes.js';
import { t } from '../../language.js';
import { markAllRead, unreadOf } from '../../live/unread.js';
import { visible } from '../../live/use-live.js';
import { Page } from '../../parts/page.js';
import { Empty, Failure, Note } from '../../parts/states.js';
import { AsManager } from '../../session/as-manager.js';
import { useStore } from '../../store.js';
import { dayOf, startOfDay } from '../../time.js';
import { Bubble, UnsentBubble } from './bubbles.js';
import { Composer } from './composer.js';
import { sendNew, useUnsent } from './unsent.js';
import { useStickyScroll } from './use-scroll.js';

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
  const viewer = useViewer();
  const { name, mayAct } = viewer;
  const history = useRead('GET /console/chat');
  const lines = merged(history.data?.lines ?? [], live).map((line) => ({
    ...line,
    text: edits[line.id] ?? line.text,
  }));
  const unsent = useUnsent(lines);
  const { log, isAtEnd, goToEnd } = useStickyScroll();
  const send = (text: string, files?: File[]) => {
    sendNew(viewer, text, files);
    goToEnd();
  };

  const unread = useStore(unreadOf(viewer)).length;
  const isReading = useStore(visible) && isAtEnd && history.isSuccess;
  useEffect(() => {
    if (isReading && unread > 0) markAllRead(viewer);
  }, [viewer, isReading, unread]);

  return (
    <Page title={t.chat.title({ name })} className="chat">
      <div className="log" ref={log} role="log" tabIndex={0} aria-label={t.chat.messages()}>
        <div>
          {history.error && <Failure error={history.error} retry={() => void history.refetch()} />}
          {history.isSuccess && lines.length + unsent.length === 0 && (
            <Empty icon="chat" title={t.chat.empty()} action={mayAct && <Openers onPick={send} />}>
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
          {unsent.map((message) => (
            <UnsentBubble key={message.id} message={message} />
          ))}
          {isTyping && <p className="typing">{t.chat.typing({ name })}</p>}
        </div>
      </div>
      {!isAtEnd && (
        <div className="to-end">
          <button className={unread > 0 ? 'primary' : undefined} onClick={goToEnd}>
            {unread > 0 ? t.chat.unread({ count: unread }) : t.chat.toLatest()}
          </button>
        </div>
      )}
      {mayAct ? <Composer onSend={send} /> : <Note>{t.chat.readOnly()}</Note>}
    </Page>
  );
}

/** The history has only the latest lines, and the stream only those that came while it was open. */
function merged(history: ConsoleLine[], live: ConsoleLine[]): ConsoleLine[] {
  const byId = new Map([...live, ...history].map((line) => [line.id, line]));
  return [...byId.values()].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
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
