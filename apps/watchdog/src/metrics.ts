import { IncidentCause, type Diagnosis, type Incident, type Stage } from '@onduty/incidents';
import { collectDefaultMetrics, Counter, Gauge, Registry } from 'prom-client';

const STAGES: Stage[] = ['loop', 'coordinator', 'scheduler', 'outbox', 'projector'];

export function createMetrics() {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 1000 });
  const rounds = new Counter({
    name: 'onduty_watchdog_rounds_total',
    help: 'Rounds that the watchdog has completed',
    registers,
  });
  const lateness = new Gauge({
    name: 'onduty_oldest_work_seconds',
    help: "For how long a service's oldest work has been due",
    labelNames: ['service'],
    registers,
  });
  const incidents = new Gauge({
    name: 'onduty_incidents_open',
    help: 'Incidents that are not over',
    labelNames: ['cause'],
    registers,
  });
  const ages = new Gauge({
    name: 'onduty_incident_age_seconds',
    help: 'For how long each incident has been open',
    labelNames: ['employee', 'cause', 'subject'],
    registers,
  });
  const alerts = new Counter({
    name: 'onduty_alerts_total',
    help: 'Alerts for ONDUTY_ALERT_URL, by what came of them',
    labelNames: ['outcome'],
    registers,
  });
  for (const outcome of ['delivered', 'lost']) alerts.inc({ outcome }, 0);

  /** Nothing to report is 0, so that a missing series can only mean a missing watchdog. */
  function noteRound({ due }: Diagnosis, open: Incident[], now: number): void {
    rounds.inc();
    lateness.reset();
    for (const service of STAGES) lateness.set({ service }, 0);
    for (const [service, since] of due) lateness.set({ service }, (now - since) / 1000);

    for (const cause of IncidentCause.options) incidents.set({ cause }, 0);
    ages.reset();
    for (const { cause, subject, opening, openedAt } of open) {
      incidents.inc({ cause });
      ages.set({ employee: opening.employee, cause, subject }, (now - openedAt) / 1000);
    }
  }

  return { registry, alerts, noteRound };
}
