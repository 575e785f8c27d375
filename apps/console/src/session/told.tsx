import { hasStatus } from '../api/client.js';
import { t } from '../language.js';
import { Icon } from '../parts/icon.js';
import { Note, reasonFor } from '../parts/states.js';
import { useStore } from '../store.js';
import { notice, session } from './session.js';

/** What became of a sign-in, a sign-out or a link. */
export function Told() {
  const told = useStore(notice);
  const isSignedIn = useStore(session) !== undefined;
  switch (told?.kind) {
    case undefined:
      return null;
    case 'checking-link':
      return <Note>{t.session.signingYouIn()}</Note>;
    case 'revoked':
      return <Note>{t.session.ended()}</Note>;
    case 'not-revoked':
      return <Note tone="warn">{t.session.notRevoked()}</Note>;
    case 'bad-link':
      return (
        <Note tone="bad">
          <p>
            {faultOfLink(told.error)} {isSignedIn && t.session.stillSignedIn()}
          </p>
          {!isFinal(told.error) && <button onClick={told.retry}>{t.common.tryAgain()}</button>}
          {isSignedIn && (
            <button
              className="subtle"
              aria-label={t.shell.close()}
              onClick={() => notice.set(undefined)}
            >
              <Icon name="close" />
            </button>
          )}
        </Note>
      );
  }
}

function isFinal(error: unknown): boolean {
  return hasStatus(error, 400, 403, 410, 429);
}

function faultOfLink(error: unknown): string {
  if (!isFinal(error)) return hasStatus(error, 409, 503) ? t.session.notNow() : reasonFor(error);
  return hasStatus(error, 410) ? t.session.expiredLink() : t.session.badLink();
}
