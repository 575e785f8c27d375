import { collectDefaultMetrics, Counter, Gauge, Registry } from 'prom-client';
import type { Incident } from '@onduty/state';
import type { Survey } from './rules/survey.js';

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
  const alerts = new Counter({
    name: 'onduty_alerts_total',
    help: 'Alerts for ONDUTY_ALERT_URL, by what came of them',
    labelNames: ['outcome'],
    registers,
  });

  function noteRound({ due }: Survey, open: Incident[], now: number): void {
    rounds.inc();
    lateness.reset();
    for (const [service, since] of due) lateness.set({ service }, (now - since) / 1000);
    incidents.reset();
    for (const { cause } of open) incidents.inc({ cause });
  }

  return { registry, alerts, noteRound };
}
