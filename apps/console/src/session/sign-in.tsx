import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { hasStatus, Problem } from '../api/client.js';
import { t } from '../language.js';
import { Failure, Note } from '../parts/states.js';
import { Brand, Preferences } from '../parts/preferences.js';
import { useStore } from '../store.js';
import { notice, signInWith, type Notice } from './session.js';

/** A header holds nothing else, so the browser would refuse to send it. */
const SENDABLE = /^[ -~]+$/;

export function SignIn() {
  const told = useStore(notice);
  const [token, setToken] = useState('');
  const attempt = useMutation({
    mutationFn: (typed: string) =>
      SENDABLE.test(typed) ? signInWith(typed) : Promise.reject(new Problem(401, '')),
  });

  return (
    <main className="gate">
      <Brand />
      <h1>{t.session.title()}</h1>
      <p className="lede">
        {t.session.lede()} <code>onduty console</code>
      </p>
      {told && <Told notice={told} />}
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt.mutate(token.trim());
        }}
      >
        <label className="field">
          {t.session.pasteToken()}
          <input
            type="password"
            autoComplete="off"
            required
            value={token}
            onChange={({ target }) => setToken(target.value)}
          />
        </label>
        {hasStatus(attempt.error, 401, 429) ? (
          <Note tone="bad">{t.session.unknownToken()}</Note>
        ) : (
          attempt.error && <Failure error={attempt.error} />
        )}
        <button className="primary" disabled={attempt.isPending}>
          {t.session.signIn()}
        </button>
      </form>
      <Preferences />
    </main>
  );
}

function Told({ notice }: { notice: Notice }) {
  switch (notice.kind) {
    case 'checking-link':
      return <Note>{t.session.signingYouIn()}</Note>;
    case 'revoked':
      return <Note>{t.session.ended()}</Note>;
    case 'not-revoked':
      return <Note tone="warn">{t.session.notRevoked()}</Note>;
    case 'bad-link':
      if (!hasStatus(notice.error, 400, 403, 410, 429)) {
        return <Failure error={notice.error} retry={notice.retry} />;
      }
      return (
        <Note tone="bad">
          {hasStatus(notice.error, 410) ? t.session.expiredLink() : t.session.badLink()}
        </Note>
      );
  }
}
