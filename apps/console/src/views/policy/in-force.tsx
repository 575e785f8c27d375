import { asWritten, durationOf } from '@onduty/kernel/as-written';
import type { Answer } from '../../api/client.js';
import { figureOf, listed, t } from '../../language.js';
import { Rows, Section } from '../../parts/page.js';
import { Badge } from '../../parts/states.js';
import { Fact, Facts, useNames, Value } from '../../parts/text.js';
import { levelOf } from '../levels.js';

type Policy = Answer<'GET /policy'>['policy'];

/** Whatever has no words of its own here is shown as data, so that nothing in force is left out. */
export function InForce({ version, policy }: { version: number; policy: Policy }) {
  const { manager, people, approvals, budgets, grants, executors, allowAgents, ...others } = policy;
  const nameOf = useNames();
  const named = (keys: string[]) => listed(keys.map(nameOf));
  const granted = Object.values(grants).flatMap(({ who, destinations, operations = [] }) => [
    ...(destinations.length > 0
      ? [t.policy.grant({ who: named(who), destinations: named(destinations) })]
      : []),
    ...(operations.length > 0
      ? [t.policy.grantOfWork({ who: named(who), operations: listed(operations) })]
      : []),
  ]);
  const parts = Object.entries(others) as [keyof typeof others, object][];

  return (
    <>
      <Section title={t.policy.inForce({ version })}>
        <div className="card">
          <Facts>
            <Fact name={t.common.manager()}>{nameOf(manager)}</Fact>
            <Fact name={t.policy.people()}>
              <People people={people} />
            </Fact>
            <Fact name={t.policy.approvers()}>{named(approvals.approvers) || nameOf(manager)}</Fact>
            <Fact name={t.policy.expiry()}>{durationOf(approvals.expiresMs)}</Fact>
            <Fact name={t.policy.grants()}>{granted.join('\n') || t.common.none()}</Fact>
            <Fact name={t.policy.forATurn()}>{budgetOf(budgets.turn)}</Fact>
            <Fact name={t.policy.forATask()}>{budgetOf(budgets.task)}</Fact>
            <Fact name={t.policy.forADay()}>{budgetOf(budgets.day)}</Fact>
            <Fact name={t.policy.forStrangers()}>
              {(budgets.strangers?.tokens ?? budgets.strangers?.money)
                ? budgetOf(budgets.strangers)
                : t.policy.strangersShare()}
            </Fact>
            {parts.map(([key, value]) => (
              <Fact key={key} name={t.policy.parts[key]()}>
                <Value value={asWritten(value)} />
              </Fact>
            ))}
          </Facts>
        </div>
      </Section>
      <Executors executors={executors} allowAgents={allowAgents} />
    </>
  );
}

function People({ people }: Pick<Policy, 'people'>) {
  const nameOf = useNames();
  return Object.entries(people).map(([key, { role, reportsTo, channels }]) => (
    <p key={key} className="identity">
      <span>{role ? t.policy.withRole({ name: nameOf(key), role }) : nameOf(key)}</span>
      {reportsTo && (
        <span className="quiet">{t.policy.reportsTo({ name: nameOf(reportsTo) })}</span>
      )}
      {Object.entries(channels).map(([channel, id]) => (
        <code key={channel}>{`${channel}: ${id}`}</code>
      ))}
    </p>
  ));
}

export function budgetOf({ tokens, money }: Policy['budgets']['day']): string {
  const limits = [
    tokens && t.policy.tokens({ figure: figureOf(tokens) }),
    money && t.policy.money({ money }),
  ];
  return listed(limits.filter((limit) => typeof limit === 'string')) || t.policy.noLimit();
}

function Executors({ executors, allowAgents }: Pick<Policy, 'executors' | 'allowAgents'>) {
  const nameOf = useNames();
  const items = Object.entries(executors).map(([id, executor]) => ({ id, ...executor }));
  const named = (keys: string[]) => listed(keys.map(nameOf)) || t.policy.nobody();
  return (
    <Rows title={t.policy.executors()} items={items}>
      {({ id, description, operations, ...settings }) => (
        <>
          <div className="heading">
            <h3>{id}</h3>
            {allowAgents?.includes(id) === false && (
              <Badge status={['bad', t.policy.notAllowed()]} />
            )}
          </div>
          <p className="quiet">{description}</p>
          {Object.entries(operations).map(([name, operation]) => (
            <div key={name} className="heading">
              <p className="meta">
                <code>{name}</code>
                <span>{t.policy.categories[operation.category]()}</span>
                {operation.description && <span>{operation.description}</span>}
                {operation.allow && (
                  <span>{t.policy.onlyFor({ people: named(operation.allow) })}</span>
                )}
                {operation.approvers && (
                  <span>{t.policy.approvedBy({ people: named(operation.approvers) })}</span>
                )}
              </p>
              <Badge status={levelOf(operation.level)} />
            </div>
          ))}
          <details>
            <summary>{t.policy.howItRuns()}</summary>
            <Value value={asWritten(settings)} />
          </details>
        </>
      )}
    </Rows>
  );
}
