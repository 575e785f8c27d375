import { call, type Answer } from '../../api/client.js';
import { useList, useRead, useViewer } from '../../api/hooks.js';
import type { ConsoleApproval, PolicyVersion } from '../../api/routes.js';
import { figureOf, listed, t } from '../../language.js';
import { Page, Rows, Section } from '../../parts/page.js';
import { Badge, Loaded } from '../../parts/states.js';
import { Fact, Facts, Quote, useNames, When, Why } from '../../parts/text.js';
import { AsManager } from '../../session/as-manager.js';
import { ApprovalCards, useApprovals } from '../approvals/approvals.js';
import { Changes } from '../approvals/changes.js';
import { isPending, useShown } from '../approvals/shown.js';
import { levelOf } from '../levels.js';

type InForce = Answer<'GET /policy'>['policy'];

export function Policy() {
  const { name } = useViewer();
  const { data: approvals } = useApprovals();
  const history = useList(['policy history'], (access, query) =>
    call(access, 'GET /policy/history', { query }),
  );

  return (
    <Page title={t.views.policy()} lede={t.policy.lede({ name })}>
      {approvals && <Proposed approvals={approvals} />}
      <Loaded read={useRead('GET /policy')}>
        {({ version, policy }) => (
          <>
            <Section title={t.policy.inForce({ version })}>
              <Summary policy={policy} />
            </Section>
            <Executors policy={policy} />
          </>
        )}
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

function Summary({ policy: { manager, people, approvals, budgets, grants } }: { policy: InForce }) {
  const nameOf = useNames();
  const named = (keys: string[]) => listed(keys.map(nameOf));
  const everyone = Object.entries(people).map(([key, { role }]) =>
    role ? t.policy.withRole({ name: nameOf(key), role }) : nameOf(key),
  );
  const granted = Object.values(grants).flatMap(({ who, destinations, operations = [] }) => [
    ...(destinations.length > 0
      ? [t.policy.grant({ who: named(who), destinations: named(destinations) })]
      : []),
    ...(operations.length > 0
      ? [t.policy.grantOfWork({ who: named(who), operations: listed(operations) })]
      : []),
  ]);
  return (
    <div className="card">
      <Facts>
        <Fact name={t.common.manager()}>{nameOf(manager)}</Fact>
        <Fact name={t.policy.people()}>{listed(everyone)}</Fact>
        <Fact name={t.policy.approvers()}>{named(approvals.approvers) || nameOf(manager)}</Fact>
        <Fact name={t.policy.grants()}>{granted.length > 0 && granted.join('\n')}</Fact>
        <Fact name={t.policy.forATurn()}>{budgetOf(budgets.turn)}</Fact>
        <Fact name={t.policy.forATask()}>{budgetOf(budgets.task)}</Fact>
        <Fact name={t.policy.forADay()}>{budgetOf(budgets.day)}</Fact>
      </Facts>
    </div>
  );
}

function budgetOf({ tokens, money }: { tokens?: number; money?: number }): string {
  const limits = [
    tokens && t.policy.tokens({ figure: figureOf(tokens) }),
    money && t.policy.money({ money }),
  ];
  return listed(limits.filter((limit) => typeof limit === 'string')) || t.policy.noLimit();
}

function Executors({ policy: { executors, allowAgents } }: { policy: InForce }) {
  const nameOf = useNames();
  const items = Object.entries(executors)
    .filter(([id]) => allowAgents?.includes(id) ?? true)
    .map(([id, executor]) => ({ id, ...executor }));
  const onlyFor = (allow: string[]) => listed(allow.map(nameOf)) || t.policy.nobody();
  return (
    <Rows title={t.policy.executors()} items={items}>
      {({ id, description, operations }) => (
        <>
          <h3>{id}</h3>
          <p className="quiet">{description}</p>
          {Object.entries(operations).map(([name, { level, allow }]) => (
            <div key={name} className="heading">
              <p className="meta">
                <code>{name}</code>
                {allow && <span>{t.policy.onlyFor({ people: onlyFor(allow) })}</span>}
              </p>
              <Badge status={levelOf(level)} />
            </div>
          ))}
        </>
      )}
    </Rows>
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
