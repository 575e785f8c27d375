import { call } from '../../api/client.js';
import { useRead, useViewer } from '../../api/hooks.js';
import type { ConsoleApproval } from '../../api/routes.js';
import { language, listed, t } from '../../language.js';
import { Actions, type Choice } from '../../parts/actions.js';
import { Page, Rows } from '../../parts/page.js';
import { Badge, Empty, Loaded, statusLookup } from '../../parts/states.js';
import { Quote, useNames, When, Why } from '../../parts/text.js';
import { hrefOf } from '../../route.js';
import { AsManager } from '../../session/as-manager.js';
import { Proposal, titleOf } from './proposal.js';
import { RefusedLately } from './refused.js';
import { isPending, useShown, type Shown } from './shown.js';

export const approvalStatusOf = statusLookup(() => t.approvals.statuses, {
  pending: 'warn',
  approved: 'good',
  rejected: 'bad',
  returned: 'plain',
  expired: 'plain',
  void: 'plain',
});

export function useApprovals() {
  return useRead('GET /console/approvals', { query: { language: language.get() } });
}

export function Approvals() {
  const { oversees } = useViewer();
  return (
    <Page title={t.views.approvals()} lede={t.approvals.lede()}>
      <Loaded read={useApprovals()}>{(approvals) => <All approvals={approvals} />}</Loaded>
      {oversees && <RefusedLately />}
    </Page>
  );
}

function All({ approvals }: { approvals: ConsoleApproval[] }) {
  const { name, person } = useViewer();
  const shown = useShown(approvals);
  return (
    <>
      {person === null && approvals.some(isPending) && <AsManager />}
      <ApprovalCards {...shown} />
      {!approvals.some(isPending) && (
        <Empty icon="approvals" title={t.approvals.empty()}>
          {t.approvals.emptyHint({ name })}
        </Empty>
      )}
      <Rows
        title={t.approvals.settled()}
        items={approvals.filter((one) => !isPending(one) && !shown.cards.includes(one))}
      >
        {(approval) => (
          <>
            <Settled approval={approval} />
            <details className="proposal">
              <summary>{t.approvals.whatWasAsked({ status: approval.status })}</summary>
              <Proposal proposal={approval.proposal} />
            </details>
          </>
        )}
      </Rows>
    </>
  );
}

export function ApprovalCards({ cards, isSteady }: Shown) {
  return cards.map((approval) =>
    isPending(approval) ? (
      <ApprovalCard key={approval.id} approval={approval} isHeld={!isSteady} />
    ) : (
      <article key={approval.id} className="card settled">
        <Settled approval={approval} heading="h2" />
        <Proposal proposal={approval.proposal} />
      </article>
    ),
  );
}

function ApprovalCard({ approval, isHeld }: { approval: ConsoleApproval; isHeld: boolean }) {
  const { id, code, proposal, askedBy, approvers, expiresAt } = approval;
  const { person } = useViewer();
  const nameOf = useNames();
  const asker = askedBy ?? nameOf(null);
  const others = listed(approvers.map(nameOf), 'disjunction');
  return (
    <article className="card approval">
      <header>
        <div>
          <h2>{titleOf(proposal, nameOf)}</h2>
          <p className="meta">
            <span>{t.approvals.askedBy({ asker })}</span>
            <span>
              {t.approvals.expires()}
              <When at={expiresAt} />
            </span>
            <ItsTask approval={approval} />
            <Why id={id} />
          </p>
        </div>
        <code title={t.approvals.code()}>{code}</code>
      </header>
      <Proposal proposal={proposal} approvalId={id} />
      {person !== null && approvers.includes(person) ? (
        <Actions choices={answersTo(approval)} isHeld={isHeld} subject={id} />
      ) : (
        <p className="quiet">{t.approvals.waitsFor({ others })}</p>
      )}
    </article>
  );
}

function answersTo({ id, proposal }: ConsoleApproval): (Choice | false)[] {
  const params = { approval: id };
  const isRepeatable = proposal.kind === 'call' && proposal.isRepeatable === true;
  return [
    {
      label: t.approvals.approve(),
      look: 'primary',
      run: (access) => call(access, 'POST /approvals/{approval}/approve', { params, body: {} }),
    },
    isRepeatable && {
      label: t.approvals.approveForTask(),
      run: (access) =>
        call(access, 'POST /approvals/{approval}/approve', { params, body: { forTask: true } }),
    },
    {
      label: t.approvals.sendBack(),
      ask: { question: t.approvals.whatShouldChange(), field: 'required' },
      run: (access, comment) =>
        call(access, 'POST /approvals/{approval}/return', { params, body: { comment } }),
    },
    {
      label: t.approvals.reject(),
      look: 'danger',
      ask: { question: t.common.optionalReason(), field: 'optional' },
      run: (access, reason) =>
        call(access, 'POST /approvals/{approval}/reject', {
          params,
          body: { comment: reason || undefined },
        }),
    },
  ];
}

function Settled({
  approval,
  heading: Heading = 'h3',
}: {
  approval: ConsoleApproval;
  heading?: 'h2' | 'h3';
}) {
  const { id, proposal, status, askedBy, settledBy, settledAt, comment } = approval;
  const nameOf = useNames();
  return (
    <>
      <div className="heading">
        <Heading>{titleOf(proposal, nameOf)}</Heading>
        <Badge status={approvalStatusOf(status)} />
      </div>
      {comment && <Quote>{comment}</Quote>}
      <p className="meta">
        <span>{t.approvals.askedBy({ asker: askedBy ?? nameOf(null) })}</span>
        {settledBy && <span>{t.approvals.answeredBy({ by: nameOf(settledBy) })}</span>}
        {settledAt && <When at={settledAt} />}
        <ItsTask approval={approval} />
        <Why id={id} />
      </p>
    </>
  );
}

function ItsTask({ approval: { taskId } }: { approval: ConsoleApproval }) {
  const { employee } = useViewer();
  return taskId && <a href={hrefOf(employee, 'tasks', taskId)}>{t.routines.itsTask()}</a>;
}
