import { useEffect, useState } from 'react';
import { call } from '../api/client.js';
import { refetch, type Viewer } from '../api/hooks.js';
import type { ConsoleLine } from '../api/routes.js';
import { dropSession } from '../session/session.js';
import { createStore, useStore } from '../store.js';
import { follow } from './stream.js';
import { markUnread } from './unread.js';

const PRESENCE_GAP_MS = 60_000;
const ACTIVITY = ['focus', 'pointerdown', 'pointermove', 'keydown', 'wheel'];

export const visible = createStore(!document.hidden);
document.addEventListener('visibilitychange', () => visible.set(!document.hidden));

export interface Live {
  connection: 'opening' | 'open' | 'broken';
  /** What has been said since the page opened. */
  lines: ConsoleLine[];
  /** By id, the words of lines that have been changed since. */
  edits: Record<string, string>;
  /** A model is working on what this person wrote. */
  isTyping: boolean;
}

/**
 * A hidden tab has no stream, since it can show nothing. Whoever uses this must render each of the
 * employee's lines at once, because the render is what confirms it.
 */
export function useLive({ access, employee, person }: Viewer): Live {
  const isVisible = useStore(visible);
  const [connection, setConnection] = useState<Live['connection']>('opening');
  const [lines, setLines] = useState<ConsoleLine[]>([]);
  const [edits, setEdits] = useState<Live['edits']>({});
  const [isTyping, setIsTyping] = useState(false);
  const [delivered, setDelivered] = useState<ConsoleLine>();

  useEffect(() => {
    if (!isVisible) return;
    const leaving = new AbortController();
    const hear = (line: ConsoleLine) => {
      setLines((known) => (known.some(({ id }) => id === line.id) ? known : [...known, line]));
      if (line.from !== 'employee') return;
      markUnread({ employee, person }, line.id);
      setDelivered(line);
    };
    const edit = ({ id, text }: ConsoleLine) => setEdits((known) => ({ ...known, [id]: text }));
    void follow(
      access,
      {
        onEvent({ event, data }) {
          if (event === 'line') hear(JSON.parse(data) as ConsoleLine);
          if (event === 'edit') edit(JSON.parse(data) as ConsoleLine);
          if (event === 'typing')
            setIsTyping((JSON.parse(data) as Pick<Live, 'isTyping'>).isTyping);
          if (event === 'changed') void refetch((key) => key !== 'GET /console/chat');
          if (event !== 'ready') return;
          setConnection('open');
          setEdits({});
          void refetch();
        },
        onBreak: () => setConnection('broken'),
        onRefusal: dropSession,
      },
      leaving.signal,
    );
    return () => leaving.abort();
  }, [access, employee, person, isVisible]);

  useEffect(() => {
    if (!delivered) return;
    const params = { id: delivered.id };
    // A frame is drawn only on a screen. If this word is lost, the message comes again.
    const frame = requestAnimationFrame(() => {
      call(access, 'POST /console/chat/{id}/shown', { params }).catch(() => undefined);
    });
    return () => cancelAnimationFrame(frame);
  }, [access, delivered]);

  return { connection, lines, edits, isTyping: isTyping && connection === 'open' };
}

/** While someone really uses the page, or has just turned to it, their messages come here and not to their phone. */
export function usePresence({ access, employee, person }: Viewer, isReachable: boolean): void {
  useEffect(() => {
    if (!isReachable) return;
    // Shared between tabs, and kept over a reload.
    const key = `onduty.present.${employee}.${person ?? ''}`;
    const report = () => {
      const sinceMs = Math.abs(Date.now() - Number(localStorage.getItem(key)));
      if (document.hidden || sinceMs < PRESENCE_GAP_MS) return;
      localStorage.setItem(key, String(Date.now()));
      call(access, 'POST /presence', { body: {} }).catch(() => undefined);
    };
    if (document.hasFocus()) report();
    const leaving = new AbortController();
    for (const type of ACTIVITY) {
      addEventListener(type, report, { passive: true, signal: leaving.signal });
    }
    return () => leaving.abort();
  }, [access, employee, person, isReachable]);
}
