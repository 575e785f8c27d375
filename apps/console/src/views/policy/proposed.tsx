import type { Answer } from '../../api/client.js';
import { useRead } from '../../api/hooks.js';
import { language, listed, t } from '../../language.js';
import { Failure, Loaded, Note } from '../../parts/states.js';
import { useNames, Why } from '../../parts/text.js';
import { momentOf } from '../../time.js';
import { actorOf } from '../addressee.js';
import { Request } from '../asked.js';
import { Changes, isSameChange, type Change } from './changes.js';
import { Cause } from './file.js';

type Affected = Answer<'POST /policy/test'>['changed'][number];

/** A change that waits. Each edit of the file proposes again whatever else in it is not in force. */
export function ProposedChanges({
  changes,
  approvalId,
}: {
  changes: Change[];
  approvalId: string;
}) {
  const file = useRead('GET /console/file');
  const noteOn = (change: Change) => {
    const difference = file.data?.differences.find((one) => isSameChange(one, change));
    return difference && difference.cause !== 'edited' && <Cause difference={difference} />;
  };
  return (
    <>
      {file.error && <Failure error={file.error} retry={() => void file.refetch()} />}
      <Changes changes={changes} noteOn={noteOn} />
      <Trial approvalId={approvalId} />
    </>
  );
}

/** How a proposed policy would have judged what was decided lately, and what it would void. */
function Trial({ approvalId }: { approvalId: string }) {
  const input = { query: { language: language.get() }, body: { approval: approvalId } };
  return (
    <Loaded read={useRead('POST /policy/test', input)}>
      {({ voids, tested, changed }) => (
        <>
          {voids.length > 0 && (
            <Note tone="warn">{t.approvals.voids({ codes: listed(voids) })}</Note>
          )}
          {tested > 0 && <p>{t.approvals.trial({ changed: changed.length, tested })}</p>}
          {changed.length > 0 && (
            <ul className="rows">
              {changed.map((affected) => (
                <AffectedRow key={affected.decisionId} affected={affected} />
              ))}
            </ul>
          )}
        </>
      )}
    </Loaded>
  );
}

function AffectedRow({ affected }: { affected: Affected }) {
  const { decisionId, at, origin, asked, before, after } = affected;
  const nameOf = useNames();
  const outcomeOf = ({ outcome, approvers }: Affected['before']) =>
    t.approvals.outcome({
      outcome,
      approvers: listed([...new Set(approvers)].map(nameOf), 'disjunction'),
    });
  return (
    <li>
      {asked.map((one, index) => (
        <Request key={index} actor={actorOf(origin, nameOf)} asked={one} />
      ))}
      <strong>{t.approvals.wouldBe({ before: outcomeOf(before), after: outcomeOf(after) })}</strong>
      <p className="meta">
        <span>{momentOf(at)}</span>
        <Why id={decisionId} />
      </p>
    </li>
  );
}
