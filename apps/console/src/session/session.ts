import { call, hasStatus } from '../api/client.js';
import { lateFailure, queries } from '../api/hooks.js';
import type { ConsolePass } from '../api/routes.js';
import { createStore } from '../store.js';
import { forgetKept } from './kept.js';

const KEY = 'onduty.session';

export type Session =
  { kind: 'manager'; passes: ConsolePass[] } | { kind: 'person' | 'administrator'; token: string };

/** What the reader is told of their session. */
export type Notice =
  | { kind: 'checking-link' | 'revoked' | 'not-revoked' }
  | { kind: 'bad-link'; error: unknown; retry: () => void };

export const session = createStore(saved());
export const notice = createStore<Notice | undefined>(undefined);

addEventListener('storage', ({ key }) => {
  if (key === KEY || key === null) show(saved());
});

function saved(): Session | undefined {
  return savedIn(sessionStorage) ?? savedIn(localStorage);
}

function savedIn(storage: Storage): Session | undefined {
  const text = storage.getItem(KEY);
  return text === null ? undefined : (JSON.parse(text) as Session);
}

function show(next: Session | undefined): void {
  queries.clear();
  lateFailure.set(undefined);
  session.set(next);
}

/** Ends the session before, and says whether the tokens that it was issued are revoked. */
async function replaceWith(next: Session | undefined): Promise<boolean> {
  // An administrator's tab also ends the session that the other tabs share.
  const own = session.get();
  const former = own?.kind === 'administrator' ? savedIn(localStorage) : own;
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
  // The admin token is kept no longer than its tab.
  const storage = next?.kind === 'administrator' ? sessionStorage : localStorage;
  if (next) storage.setItem(KEY, JSON.stringify(next));

  notice.set(undefined);
  show(next);

  const passes = former?.kind === 'manager' ? former.passes : [];
  return (await Promise.all(passes.map(revoke))).every(Boolean);
}

function revoke(pass: ConsolePass): Promise<boolean> {
  return call(pass, 'DELETE /tokens/{id}', { params: { id: pass.tokenId } }).then(
    ({ outcome }) => outcome === 'allowed',
    (error: unknown) => hasStatus(error, 401, 404),
  );
}

export async function signInWith(token: string): Promise<void> {
  const { isAdministrator } = await call({ token }, 'GET /v1/console/staff');
  void replaceWith({ kind: isAdministrator ? 'administrator' : 'person', token });
}

export async function becomeManager(token: string | undefined): Promise<void> {
  const { passes } = await call({ token }, 'POST /v1/console/passes');
  void replaceWith({ kind: 'manager', passes });
}

export async function signOut(): Promise<void> {
  forgetKept();
  if (!(await replaceWith(undefined))) notice.set({ kind: 'not-revoked' });
}

/** The server no longer takes the session's token. */
export function dropSession(): void {
  if (!session.get()) return;
  void replaceWith(undefined);
  notice.set({ kind: 'revoked' });
}

export function followSignInLinks(): void {
  const follow = () => {
    const ticket = /^#sign-in=(.*)/.exec(location.hash)?.[1];
    if (ticket === undefined) return;
    history.replaceState(null, '', '#/');
    void redeem(ticket);
  };
  addEventListener('hashchange', follow);
  follow();
}

async function redeem(ticket: string): Promise<void> {
  notice.set({ kind: 'checking-link' });
  try {
    const { passes } = await call({}, 'POST /v1/console/sign-in', { body: { ticket } });
    void replaceWith({ kind: 'manager', passes });
  } catch (error) {
    notice.set({ kind: 'bad-link', error, retry: () => void redeem(ticket) });
  }
}
