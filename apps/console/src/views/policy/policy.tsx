import { call } from '../../api/client.js';
import { useList, useRead, useViewer } from '../../api/hooks.js';
import type { ConsoleApproval, PolicyVersion } from '../../api/routes.js';
import { t } from '../../language.js';
import { Page, Rows } from '../../parts/page.js';
import { Loaded } from '../../parts/states.js';
import { Quote, useNames, When, Why } from '../../parts/text.js';
import { AsManager } from '../../session/as-manager.js';
import { ApprovalCards, useApprovals } from '../approvals/approvals.js';
import { isPending, useShown } from '../approvals/shown.js';
import { Changes } from './changes.js';
import { FileStanding } from './file.js';
import { InForce } from './in-force.js';

export function Policy() {
  const { name } = useViewer();
  const { data: approvals } = useApprovals();
  const history = useList(['policy history'], (access, query) =>
    call(access, 'GET /policy/history', { query }),
  );

  return (
    <Page title={t.views.policy()} lede={t.policy.lede({ name })}>
      {approvals && <Proposed approvals={approvals} />}
      {approvals && <FileStanding approvals={approvals} />}
      <Loaded read={useRead('GET /policy')}>
        {({ version, policy }) => <InForce version={version} policy={policy} />}
      </Loaded>
      <Loaded read={history}>
        {(versions) => (
          <Rows title={t.policy.history()} items={versions.toReversed()}>
            {(version) => <Version version={version} />}
          </Rows>
        )}
      </Loaded>
    </Page>
  );
}

function Proposed({ approvals }: { approvals: ConsoleApproval[] }) {
  const { person } = useViewer();
  const shown = useShown(approvals, ({ proposal }) => proposal.kind === 'policy');
  return (
    <>
      {person === null && shown.cards.some(isPending) && <AsManager />}
      <ApprovalCards {...shown} />
    </>
  );
}

function Version({
  version: { id, version, at, by, reason, changes },
}: {
  version: PolicyVersion;
}) {
  const nameOf = useNames();
  return (
    <>
      <h3>{t.policy.version({ version })}</h3>
      <p className="meta">
        <span>{version === 1 ? t.common.fromEmployeeYaml() : nameOf(by)}</span>
        <When at={at} />
        <Why id={id} />
      </p>
      {reason && <Quote>{reason}</Quote>}
      {version > 1 && <Changes changes={changes} />}
    </>
  );
}
