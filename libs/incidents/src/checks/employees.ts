import type { EmployeeState } from '@onduty/kernel';
import { INSTALLATION } from '../events.js';
import { describeWait, type Finding } from '../finding.js';

/** With the outbox's backoff, about a minute of trying. */
export const ATTEMPTS_BEFORE_ALARM = 7;

/** Recorded under the installation, since nothing more is folded for a halted employee. */
export function haltedEmployees(employees: EmployeeState[]): Finding[] {
  return employees
    .filter(({ halted }) => halted)
    .map(({ id }) => ({
      ledger: INSTALLATION,
      cause: 'halted',
      subject: id,
      summary: `${id} is halted by a fact that cannot be folded. The logs name it.`,
    }));
}

/** A terminal that is not open is nobody's fault. */
export function failingChannels({ id, outbox }: EmployeeState): Finding[] {
  const findings = new Map<string, Finding>();
  for (const { active } of outbox.lanes.values()) {
    if (!active || active.failures < ATTEMPTS_BEFORE_ALARM) continue;
    const { channel } = active.address;
    if (channel === 'local' || findings.has(channel)) continue;
    const cause = active.transit?.failure ? ` (${active.transit.failure})` : '';
    const summary = `${id}'s ${channel} channel has not taken a message in ${active.failures} tries${cause}.`;
    findings.set(channel, { ledger: id, cause: 'undeliverable', subject: channel, summary });
  }
  return [...findings.values()];
}

/** Apart from `undeliverable`, so that acknowledging one lost message hides no later outage. */
export function deadLetters({ id, outbox }: EmployeeState): Finding[] {
  const findings = new Map<string, Finding>();
  for (const { message, inDoubt } of outbox.givenUp.values()) {
    const { channel } = message.address;
    const wasRefused = message.transit?.rejection !== undefined;
    if (channel === 'local' || findings.has(channel) || (inDoubt && !wasRefused)) continue;
    const what = wasRefused ? 'has refused a message for good' : 'never took a message';
    const summary = `${id}'s ${channel} channel ${what}. Resend or dismiss it in the outbox.`;
    findings.set(channel, { ledger: id, cause: 'dead_letter', subject: channel, summary });
  }
  return [...findings.values()];
}

/** While a failing message is held, nothing shows whether its channel has been mended. */
export function awaitsRetry({ outbox }: EmployeeState, channel: string): boolean {
  return [...outbox.messages.values()].some(
    ({ address, failures }) => address.channel === channel && failures >= ATTEMPTS_BEFORE_ALARM,
  );
}

/** For each pool, since when its oldest attempt has waited for a worker. */
export function unclaimedSince(employees: EmployeeState[]): Map<string, number> {
  const pools = new Map<string, number>();
  for (const state of employees) {
    if (state.governance.paused) continue;
    for (const { attempt } of state.tasks.live) {
      if (attempt?.phase !== 'offered' || attempt.pool === undefined) continue;
      const { pool, offeredAt } = attempt;
      pools.set(pool, Math.min(offeredAt, pools.get(pool) ?? offeredAt));
    }
  }
  return pools;
}

export function unclaimed(pool: string, since: number, now: number): Finding {
  const summary = `A task has waited ${describeWait(since, now)} for a worker of the pool "${pool}".`;
  return { ledger: INSTALLATION, cause: 'unclaimed', subject: pool, summary };
}
