import { isStoodDown, type EmployeeState } from '@onduty/kernel';
import {
  awaitsRetry,
  deadLetters,
  failingChannels,
  haltedEmployees,
  unclaimed,
  unclaimedSince,
} from './checks/employees.js';
import { missedRoutines } from './checks/routines.js';
import { dueSince, stalled, type Stage } from './checks/stages.js';
import { ailingTasks, isSymptom, isUnproven } from './checks/tasks.js';
import type { Finding, Thresholds } from './finding.js';
import {
  fullDisks,
  isSteady,
  unreachableServers,
  type Observations,
  type ServerName,
} from './observations.js';
import { incidentKey, type Incident } from './state.js';

export interface Diagnosis {
  findings: Finding[];
  /** Since when each service's oldest work has been due. */
  due: Map<Stage, number>;
  /** Whether the tasks can be judged, and remedies would be heard. */
  seesTasks: boolean;
  /** Whether the lack of a finding means that an incident is over, and not that it is hidden. */
  canClear: (incident: Incident) => boolean;
}

/** What is wrong now. Whatever an outage further up would explain is neither blamed nor cleared. */
export function diagnose(
  employees: EmployeeState[],
  observations: Observations,
  thresholds: Thresholds,
): Diagnosis {
  const { graceMs, silenceMs } = thresholds;
  const now = observations.at;
  const seesLog = isSteady(observations, 'nats', graceMs);
  const seesStage = (stage: string) =>
    seesLog && (stage !== 'projector' || isSteady(observations, 'postgres', graceMs));

  const due = dueSince(employees, observations);
  const late = new Map([...due].filter(([stage, at]) => seesStage(stage) && now - at >= graceMs));
  // Claims and progress reach the log through the coordinator.
  const seesTasks = seesLog && !late.has('coordinator');
  const working = employees.filter((state) => !state.halted && !isStoodDown(state));

  const findings = [...unreachableServers(observations, graceMs), ...fullDisks(observations)];
  for (const [stage, since] of late) findings.push(stalled(stage, since, now));
  if (seesLog) {
    findings.push(
      ...haltedEmployees(employees),
      ...working.flatMap(failingChannels),
      ...working.flatMap(deadLetters),
      ...working.flatMap((state) => missedRoutines(state, now, graceMs)),
    );
  }
  if (seesTasks) {
    for (const [pool, since] of unclaimedSince(working)) {
      if (now - since >= silenceMs) findings.push(unclaimed(pool, since, now));
    }
    findings.push(...working.flatMap((state) => ailingTasks(state, now, thresholds)));
  }

  function canClear(incident: Incident): boolean {
    const { cause, subject, opening } = incident;
    if (cause === 'unreachable') return isSteady(observations, subject as ServerName, graceMs);
    if (cause === 'stalled') return seesStage(subject);
    if (cause === 'unclaimed') return seesTasks;
    const state = working.find(({ id }) => id === opening.employee);
    if (cause === 'undeliverable') return seesLog && !(state && awaitsRetry(state, subject));
    if (!isSymptom(cause)) return seesLog;
    return seesTasks && state !== undefined && !isUnproven(state, incident);
  }

  return { findings, due, seesTasks, canClear };
}

export function findingKey(finding: Finding): string {
  return `${finding.ledger} ${incidentKey(finding)}`;
}
