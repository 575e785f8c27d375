import { useMutation } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { hasStatus, Problem } from '../api/client.js';
import { t } from '../language.js';
import { blankIn, FieldHint } from '../parts/limits.js';
import { Failure, Note } from '../parts/states.js';
import { Brand, Preferences } from '../parts/preferences.js';
import { signInWith } from './session.js';
import { Told } from './told.js';

/** A header holds nothing else, so the browser would refuse to send it. */
const SENDABLE = /^[ -~]+$/;

export function SignIn() {
  const hintId = useId();
  const [wasBlank, setWasBlank] = useState(false);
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
      <Told />
      <form
        className="card stack"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          if (blankIn(token)) setWasBlank(true);
          else attempt.mutate(token.trim());
        }}
      >
        <label className="field">
          {t.session.pasteToken()}
          <input
            type="password"
            autoComplete="off"
            required
            value={token}
            aria-describedby={hintId}
            onChange={({ target }) => {
              setToken(target.value);
              setWasBlank(false);
              if (attempt.isError) attempt.reset();
            }}
          />
        </label>
        <FieldHint id={hintId} fault={wasBlank ? blankIn(token) : undefined} />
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
