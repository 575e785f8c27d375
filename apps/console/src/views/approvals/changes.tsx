import type { Answer } from '../../api/client.js';
import { useRead } from '../../api/hooks.js';
import { listed, t } from '../../language.js';
import { Loaded, Note } from '../../parts/states.js';
import { Parsed, Why } from '../../parts/text.js';
import { momentOf } from '../../time.js';

type Trial = Answer<'POST /policy/test'>;

export function Changes({ changes }: { changes: Trial['changes'] }) {
  return (
    <ul className="changes">
      {changes.map(({ path, from, to }) => (
        <li key={path}>
          <code>{path.replaceAll('.', ' › ')}</code>
          {from !== undefined && (
            <div className="side bad">
              <span>{to === undefined ? t.approvals.removed() : t.approvals.from()}</span>
              <Parsed json={from} />
            </div>
          )}
          {to !== undefined && (
            <div className="side good">
              <span>{from === undefined ? t.approvals.added() : t.approvals.to()}</span>
              <Parsed json={to} />
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

/** How a proposed policy would have judged what was decided lately, and what it would void. */
export function Trial({ approvalId }: { approvalId: string }) {
  return (
    <Loaded read={useRead('POST /policy/test', { body: { approval: approvalId } })}>
      {({ voids, tested, changed }) => (
        <>
          {voids.length > 0 && (
            <Note tone="warn">{t.approvals.voids({ codes: listed(voids) })}</Note>
          )}
          {tested > 0 && (
            <div>
              <p>{t.approvals.trial({ changed: changed.length, tested })}</p>
              {changed.map(({ decisionId, at, before, after }) => (
                <p key={decisionId} className="meta">
                  <span>{momentOf(at)}</span>
                  <span>
                    {t.approvals.outcomes[before.outcome]()} →{' '}
                    {t.approvals.outcomes[after.outcome]()}
                  </span>
                  <Why id={decisionId} />
                </p>
              ))}
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
