import { useEffect } from 'react';
import { newId, send } from '../../api/client.js';
import { refetch, useViewer, type Viewer } from '../../api/hooks.js';
import type { ConsoleLine } from '../../api/routes.js';
import { keptFor, type Reader } from '../../session/kept.js';
import { useStore } from '../../store.js';
import { attachmentOf } from './attachments.js';

/** Files on a slow line. */
const UPLOAD_TIMEOUT_MS = 60_000;

/** It is kept until Onduty has it. Its id makes a second try count once. */
interface Written {
  id: string;
  text: string;
  fileNames: string[];
}

/** What a reload loses of it. */
interface Attempt {
  isSending: boolean;
  files: File[];
  error?: unknown;
}

export type Unsent = Written & Attempt;

const writtenBy = (reader: Reader) => keptFor<Written[]>(reader, 'unsent', [], localStorage);
const attemptsOf = (reader: Reader) => keptFor<Record<string, Attempt>>(reader, 'attempts', {});

/** The last send that is under way, by employee. */
const queues = new Map<string, Promise<unknown>>();

export function sendNew(viewer: Viewer, text: string, files: File[] = []): void {
  const message = { id: newId(), text, fileNames: files.map(({ name }) => name) };
  writtenBy(viewer).set([...writtenBy(viewer).get(), message]);
  void deliver(viewer, { ...message, files });
}

/** It goes on when its view is left. A message may rest on the one before, and so fails with it. */
export async function deliver(viewer: Viewer, message: Written & { files: File[] }) {
  const { employee, access } = viewer;
  const { id, text, files } = message;
  const attempts = attemptsOf(viewer);
  attempts.set({ ...attempts.get(), [id]: { isSending: true, files } });

  const sending = Promise.resolve(queues.get(employee)).then(async () => {
    const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const attachments = await Promise.all(files.map(attachmentOf));
    const signal = files.length > 0 ? AbortSignal.timeout(UPLOAD_TIMEOUT_MS) : undefined;
    await send(access, 'POST /console/chat', { body: { id, text, attachments, timezone }, signal });
  });
  queues.set(employee, sending);
  try {
    await sending;
  } catch (error) {
    attempts.set({ ...attempts.get(), [id]: { isSending: false, files, error } });
    return;
  } finally {
    if (queues.get(employee) === sending) queues.delete(employee);
  }
  // Its line comes by the stream, but that may be down.
  await refetch((key) => key === 'GET /console/chat');
  discard(viewer, id);
}

export function discard(reader: Reader, id: string): void {
  const [written, attempts] = [writtenBy(reader), attemptsOf(reader)];
  written.set(written.get().filter((one) => one.id !== id));
  attempts.set(Object.fromEntries(Object.entries(attempts.get()).filter(([key]) => key !== id)));
}

/** One that is among `lines` did arrive, whatever became of its answer. */
export function useUnsent(lines: ConsoleLine[]): Unsent[] {
  const viewer = useViewer();
  const written = useStore(writtenBy(viewer));
  const attempts = useStore(attemptsOf(viewer));
  const hasArrived = ({ id }: Written) => lines.some((line) => line.id === id);
  useEffect(() => {
    for (const { id } of written.filter(hasArrived)) discard(viewer, id);
  });
  return written
    .filter((one) => !hasArrived(one))
    .map((one) => ({ ...one, isSending: false, files: [], ...attempts[one.id] }));
}
