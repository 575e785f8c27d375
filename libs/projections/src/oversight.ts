import { FILE_EDIT } from '@onduty/approvals';
import { ATTEMPTS_BEFORE_ALARM } from '@onduty/incidents';
import type { EventOf } from '@onduty/kernel';
import { inLogOrder, rowsOf, type Query } from './query.js';
import { keyOf } from './storable.js';
import { approvals, type ApprovalRow } from './tables/approvals.js';
import { eventsNamed, eventsTable, typed } from './tables/events.js';
import { outgoing, type OutgoingRow } from './tables/outgoing.js';
import { policyVersions, type PolicyVersionRow } from './tables/policy-versions.js';

const MOST_REFUSALS = 30;
const MOST_POLICY_CHANGES = 100;
const MOST_UNDELIVERED = 10;

export interface Judgement {
  decision: EventOf<'decision.made'>;
  verdict: EventOf<'verdict.reached'>;
}

/** The latest decisions of which something was refused, newest first. */
export function recentRefusals(employee: string): Query<Judgement[]> {
  return async (manager) => {
    const rows = await inLogOrder(rowsOf(manager, eventsTable, employee), 'DESC')
      .andWhere("item.type = 'verdict.reached'")
      .andWhere("(item.data ->> 'outcome' = 'refused' OR item.data -> 'refusals' IS NOT NULL)")
      .limit(MOST_REFUSALS)
      .getMany();
    const verdicts = typed(rows, 'verdict.reached');
    const ids = verdicts.map(({ data }) => data.decisionId);
    const decisions = await eventsNamed(employee, 'decision.made', ids)(manager);
    return verdicts.flatMap((verdict) => {
      const decision = decisions.get(keyOf(verdict.data.decisionId));
      return decision ? { decision, verdict } : [];
    });
  };
}

/** The latest requests to adopt the file's policy, and the latest versions, both newest first. */
export function recentPolicyChanges(
  employee: string,
): Query<{ edits: ApprovalRow[]; versions: PolicyVersionRow[] }> {
  return async (manager) => ({
    edits: await inLogOrder(rowsOf(manager, approvals.table, employee), 'DESC')
      .andWhere({ rule: FILE_EDIT })
      .limit(MOST_POLICY_CHANGES)
      .getMany(),
    versions: await inLogOrder(rowsOf(manager, policyVersions.table, employee), 'DESC')
      .limit(MOST_POLICY_CHANGES)
      .getMany(),
  });
}

/** It was given up before the incident was over, and not settled before the incident began. */
const GIVEN_UP = `item.channel = :channel AND item.reason IS NOT NULL AND (
  item.status IN ('dead', 'in_doubt') AND item.updatedAt <= :closedAt OR
  item.status IN ('resent', 'dismissed', 'withdrawn') AND item.updatedAt >= :openedAt)`;

const KEPT_FAILING = `item.attempts >= :tries AND item.updatedAt >= :openedAt AND
  (item.channel = :channel OR CAST(item.tried AS jsonb) @> :tried)`;

/** The latest messages that an incident is about. Undefined if there is no such incident. */
export function messagesOfIncident(employee: string, id: string): Query<OutgoingRow[] | undefined> {
  return async (manager) => {
    const opened = (await eventsNamed(employee, 'incident.opened', [id])(manager)).get(keyOf(id));
    if (!opened) return undefined;
    const { cause, subject: channel } = opened.data;
    if (cause !== 'dead_letter' && cause !== 'undeliverable') return [];

    const closed = await rowsOf(manager, eventsTable, employee)
      .andWhere({ type: 'incident.closed', causeId: opened.id })
      .getOne();
    return inLogOrder(rowsOf(manager, outgoing.table, employee), 'DESC')
      .andWhere('item.carrierId IS NULL AND item.queuedAt <= :closedAt')
      .andWhere(cause === 'dead_letter' ? GIVEN_UP : KEPT_FAILING, {
        channel,
        openedAt: opened.at,
        closedAt: closed?.at ?? 'infinity',
        tries: ATTEMPTS_BEFORE_ALARM,
        tried: JSON.stringify([{ channel }]),
      })
      .limit(MOST_UNDELIVERED)
      .getMany();
  };
}
