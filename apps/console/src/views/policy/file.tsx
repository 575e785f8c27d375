import { useRead } from '../../api/hooks.js';
import type { ConsoleApproval, ConsoleDifference } from '../../api/routes.js';
import { t } from '../../language.js';
import { Section } from '../../parts/page.js';
import { Loaded, Note } from '../../parts/states.js';
import { Text, useNames, Verbatim, Why } from '../../parts/text.js';
import { momentOf } from '../../time.js';
import { isPending } from '../approvals/shown.js';
import { Changes, isSameChange } from './changes.js';

/** What keeps employee.yaml from being in force. Lines that wait for an answer are on their card. */
export function FileStanding({ approvals }: { approvals: ConsoleApproval[] }) {
  const waiting = approvals
    .filter(isPending)
    .flatMap(({ proposal }) => (proposal.kind === 'policy' ? (proposal.changes ?? []) : []));
  return (
    <Loaded read={useRead('GET /console/file')}>
      {({ error, differences }) => {
        if (error === null && differences.length === 0) return null;
        const left = differences.filter(
          (one) => !waiting.some((other) => isSameChange(one, other)),
        );
        return (
          <Section title={t.policy.file.differs()}>
            <div className="card stack">
              {error !== null && (
                <>
                  <Note tone="bad">{t.policy.file.invalid()}</Note>
                  <div lang="en">
                    <Verbatim>{error}</Verbatim>
                  </div>
                </>
              )}
              {left.length < differences.length && (
                <p>{t.policy.file.waiting({ count: differences.length - left.length })}</p>
              )}
              {left.length > 0 && (
                <>
                  <Changes
                    changes={left}
                    sides={{ from: t.policy.file.inForce(), to: t.policy.file.inFile() }}
                    noteOn={(difference) => <Cause difference={difference} />}
                  />
                  <p className="quiet">{t.policy.file.advice()}</p>
                </>
              )}
            </div>
          </Section>
        );
      }}
    </Loaded>
  );
}

export function Cause({ difference }: { difference: ConsoleDifference }) {
  const { cause, id, by, at, comment } = difference;
  const nameOf = useNames();
  return (
    <p className="cause warn">
      <strong>{t.policy.file.cause({ cause, by: nameOf(by), at: at ? momentOf(at) : '' })}</strong>
      {comment && <Text>{`“${comment}”`}</Text>}
      {id && <Why id={id} />}
    </p>
  );
}
