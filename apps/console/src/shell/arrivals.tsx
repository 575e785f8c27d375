import { useState, type ReactNode } from 'react';
import { lateFailure, useViewer } from '../api/hooks.js';
import type { ConsoleLine } from '../api/routes.js';
import { t } from '../language.js';
import { unreadOf } from '../live/unread.js';
import { Icon } from '../parts/icon.js';
import { reasonFor } from '../parts/states.js';
import { Message } from '../parts/text.js';
import { hrefOf, place } from '../route.js';
import { useStore } from '../store.js';
import { timeOf } from '../time.js';
import { useUnsent } from '../views/chat/unsent.js';
import { Avatar } from './menu.js';

/** What happens while the reader is in another view. */
export function Arrivals({ lines }: { lines: ConsoleLine[] }) {
  return (
    <aside className="arrivals" aria-live="polite" aria-label={t.shell.newMessages()}>
      <LateFailure />
      <NotSent lines={lines} />
      <NewApprovals />
      <NewLines lines={lines} />
    </aside>
  );
}

/** Which of some things are news: those that came since the reader last put the panel away. */
function useNews<Item extends { id: string }>(items: Item[], view: string) {
  const isThere = useStore(place).view === view;
  const [dismissed, setDismissed] = useState<string[]>([]);
  return {
    news: isThere ? [] : items.filter(({ id }) => !dismissed.includes(id)),
    dismiss: () => setDismissed(items.map(({ id }) => id)),
  };
}

function LateFailure() {
  const error = useStore(lateFailure);
  if (error === undefined) return null;
  return (
    <Card onClose={() => lateFailure.set(undefined)}>
      <span className="hint bad">
        {t.shell.failedMeanwhile()} {reasonFor(error)}
      </span>
    </Card>
  );
}

function NotSent({ lines }: { lines: ConsoleLine[] }) {
  const { employee } = useViewer();
  const unsent = useUnsent(lines);
  const [leftOver] = useState(unsent.map(({ id }) => id));
  // Any other is on its way from another tab.
  const failed = unsent.filter(
    ({ id, isSending, error }) => !isSending && (error !== undefined || leftOver.includes(id)),
  );
  const { news, dismiss } = useNews(failed, 'chat');
  if (news.length === 0) return null;
  return (
    <Card onClose={dismiss}>
      <a className="hint bad" href={hrefOf(employee, 'chat')}>
        {t.shell.notSent({ count: news.length })}
      </a>
    </Card>
  );
}

/** Its message goes to a chat app if nobody has touched this page lately, yet they may be looking. */
function NewApprovals() {
  const { employee, waiting } = useViewer();
  const { view } = useStore(place);
  const count = waiting.approvals;
  const [known, setKnown] = useState(count);
  const isShown = ['', 'today', 'approvals'].includes(view);
  if (count < known || (count > known && isShown)) setKnown(count);
  if (count <= known) return null;
  return (
    <Card onClose={() => setKnown(count)}>
      <Icon name="approvals" />
      <a href={hrefOf(employee, 'approvals')}>{t.today.calls.approvals({ count })}</a>
    </Card>
  );
}

/** They count as sent once they are here, so they stay until the reader puts them away. */
function NewLines({ lines }: { lines: ConsoleLine[] }) {
  const viewer = useViewer();
  const unread = useStore(unreadOf(viewer));
  const { news, dismiss } = useNews(
    lines.filter(({ id }) => unread.includes(id)),
    'chat',
  );
  if (news.length === 0) return null;
  return (
    <Card
      onClose={dismiss}
      below={
        <ul tabIndex={0}>
          {news.toReversed().map(({ id, text, at }) => (
            <li key={id}>
              <Message>{text}</Message>
              <time dateTime={at}>{timeOf(at)}</time>
            </li>
          ))}
        </ul>
      }
    >
      <Avatar />
      <strong>{viewer.name}</strong>
      <a href={hrefOf(viewer.employee, 'chat')}>
        {news.length > 1 ? t.chat.unread({ count: news.length }) : t.shell.reply()}
      </a>
    </Card>
  );
}

interface CardProps {
  children: ReactNode;
  below?: ReactNode;
  onClose: () => void;
}

function Card({ children, below, onClose }: CardProps) {
  return (
    <div className="card">
      <header>
        {children}
        <button className="subtle" aria-label={t.shell.close()} onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      {below}
    </div>
  );
}
