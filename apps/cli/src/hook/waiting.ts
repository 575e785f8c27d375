// When to tell the person, and where. All I/O is the session's.
import {
  isTransient,
  type NewQuestion,
  type PersonClient,
  type Question,
} from '../agents/person-client.js';

const AT_DESK_MS = 2 * 60_000;
const POLL_SECONDS = 1;
const POLL_MS = 2000;
const RETRY_MS = 30_000;

/** One wait of an agent's session, and the machine that it is on. */
export interface Session {
  /** How the chat names it. */
  from: string;
  /** Unique to this wait. */
  key: string;
  /** From then on, it has waited long enough to be told of. */
  dueAt: number;
  client: Pick<PersonClient, 'me' | 'ask' | 'question' | 'close' | 'notify' | 'cancelNotification'>;
  now(): number;
  sleep(ms: number): Promise<void>;
  /** It has moved on, or ended. */
  isOver(): Promise<boolean>;
  /** Undefined where the machine cannot tell. */
  lastInputAt(): Promise<number | undefined>;
  /** They have typed in its own terminal since it began to wait. */
  wasVisited(): boolean;
  /** Shows a desktop notice, once. Gives when that was, if it could. */
  showNotice(): Promise<number | undefined>;
}

export type Decision = { behavior: 'allow' } | { behavior: 'deny'; message: string };

async function isAtDesk(session: Session): Promise<boolean> {
  const at = await session.lastInputAt();
  return at !== undefined && session.now() - at < AT_DESK_MS;
}

/**
 * Tells the person that the session waits. A desktop notice is enough only if they touch the machine
 * after it, since whoever has just walked away still counts as being there.
 */
export async function tellOfWait(session: Session, text: string): Promise<void> {
  const { client, from, key } = session;
  for (;;) {
    await session.sleep(POLL_MS);
    if ((await session.isOver()) || session.wasVisited()) return;
    if (session.now() < session.dueAt) continue;
    if (await isAtDesk(session)) {
      const shownAt = (await session.showNotice()) ?? Infinity;
      if (((await session.lastInputAt()) ?? 0) > shownAt) return;
      continue;
    }
    try {
      await client.notify({ from, text, key, rationed: true });
      break;
    } catch (error) {
      if (!isTransient(error)) throw error;
      await session.sleep(RETRY_MS);
    }
  }

  // Quiet hours or a limit may be holding it, and it must not follow them back to their desk.
  while (!(await session.isOver()) && !(await isAtDesk(session))) await session.sleep(POLL_MS);
  await client.cancelNotification(key);
}

/**
 * The person's answer in chat, or nothing if the agent's own prompt is to have it. With `holdsPrompt`
 * that prompt shows only afterwards, so this lasts only while they are known to be away.
 */
export async function askForPermission(
  session: Session,
  text: string,
  holdsPrompt: boolean,
): Promise<Decision | undefined> {
  const { client, from, key } = session;
  const asked: NewQuestion = { kind: 'permission', from, text, key };
  if (holdsPrompt && ((await session.lastInputAt()) === undefined || (await isAtDesk(session))))
    return undefined;
  await client.me();

  let question: Question | undefined;
  try {
    while (!question || question.status === 'waiting') {
      if (await session.isOver()) return undefined;
      const isHere = await isAtDesk(session);
      if (isHere && holdsPrompt) return undefined;
      const isDue = session.now() >= session.dueAt;
      if (isHere && isDue) await session.showNotice();

      try {
        if (question && isHere && !question.delivered) {
          // One that they have stays, since they may be answering it on this very machine.
          await client.close(question.id);
          question = undefined;
        } else if (question) question = await client.question(question.id, POLL_SECONDS);
        else if (isDue && !isHere) question = await client.ask(asked);
        else await session.sleep(POLL_MS);
      } catch (error) {
        if (!isTransient(error)) throw error;
        await session.sleep(POLL_MS);
      }
    }
    return decisionOf(question);
  } finally {
    // Not awaited, so that a slow Onduty delays neither the prompt nor the decision.
    if (question) client.close(question.id).catch(() => undefined);
  }
}

function decisionOf({ status, answer }: Question): Decision | undefined {
  if (status === 'approved') return { behavior: 'allow' };
  if (status !== 'rejected') return undefined;
  return {
    behavior: 'deny',
    message: `The user rejected this in chat${answer ? `, and said: ${answer}` : '.'}`,
  };
}
