import {
  diagnose,
  dueReview,
  findingKey,
  isSymptom,
  nextRemedy,
  observe,
  progressReviewed,
  reconcile,
  remedyRequest,
  type Diagnosis,
  type Incident,
  type IncidentEvent,
  type Observations,
  type Probes,
  type ProgressReview,
  type Thresholds,
} from '@onduty/incidents';
import { following, type Call, type EventOf, type Tick } from '@onduty/kernel';
import type { Logger } from 'pino';
import { IncidentStore, type LogAccess } from './incident-store.js';

export interface Alert {
  /** The id of the event that it announces. */
  id: string;
  type: 'incident.opened' | 'incident.repeated' | 'incident.closed';
  incident: Incident;
  /** Whether the log has it, and so the API knows of it. */
  recorded: boolean;
}

export interface WatchdogOptions {
  thresholds: Thresholds;
  log: LogAccess;
  logger: Logger;
  tick: () => Tick;
  alert: (alert: Alert) => void;
  ask: (review: ProgressReview) => Promise<{ calls: Call[]; secrets: string[] }>;
}

/** Carries out what the rules come to, one round at a time. */
export class Watchdog {
  readonly incidents: IncidentStore;
  private observations: Observations | undefined;
  private found = new Set<string>();
  private reviewing = false;

  constructor(private readonly options: WatchdogOptions) {
    this.incidents = new IncidentStore(options.log, options.logger);
  }

  async round(probes: Probes): Promise<Diagnosis> {
    const { log, thresholds } = this.options;
    // Ages are measured to when the log was seen, however long the writing below may take.
    const tick = this.options.tick();
    this.observations = observe(this.observations, probes, tick.now, thresholds.graceMs);
    const diagnosis = diagnose(log.employees(), this.observations, thresholds);
    await this.incidents.catchUp('positions' in probes.nats);

    const remedyFor = (incident: Incident) => {
      const state = log.employee(incident.opening.employee);
      const canAsk = state && this.incidents.backlog === 0;
      return canAsk ? nextRemedy(state, incident, tick.now, thresholds) : undefined;
    };
    const open = this.incidents.open();
    const round = { diagnosis, foundBefore: this.found, open, remedyFor };
    this.found = new Set(diagnosis.findings.map(findingKey));
    for (const event of reconcile(round, thresholds, tick)) await this.carryOut(event);

    if (diagnosis.seesTasks) this.startReview(tick.now);
    return diagnosis;
  }

  /** For when the API cannot take it. False if there is no such open incident. */
  async acknowledge(incidentId: string): Promise<boolean> {
    const incident = this.incidents.open().find(({ id }) => id === incidentId);
    if (!incident) return false;
    if (incident.acknowledgedAt !== undefined) return true;
    const emit = following(
      { ...incident.opening, origin: { kind: 'operator' } },
      this.options.tick(),
    );
    await this.incidents.add(emit('incident.acknowledged', { incidentId }));
    return true;
  }

  private async carryOut(event: IncidentEvent): Promise<void> {
    const recorded = await this.incidents.add(event);
    const incidentId = event.type === 'incident.opened' ? event.id : event.data.incidentId;
    const incident = this.incidents.find(event.employee, incidentId);
    // Another watchdog was first, and has seen to it.
    if (incident?.lastEventId !== event.id) return;

    if (event.type === 'incident.acted_on') {
      await this.request(event, incident);
    } else if (event.type !== 'incident.acknowledged') {
      this.options.alert({ id: event.id, type: event.type, incident, recorded });
    }
  }

  private async request(acted: EventOf<'incident.acted_on'>, { cause, subject }: Incident) {
    const { log, logger, tick } = this.options;
    const task = log.employee(acted.employee)?.tasks.all.get(subject);
    if (!task || !isSymptom(cause)) return;
    await log.append(remedyRequest(acted, task, cause, tick())).catch((err: unknown) => {
      logger.warn({ err, ...acted.data }, 'cannot ask for a remedy');
    });
  }

  /** One at a time and beside the rounds, which must never wait for a model. */
  private startReview(now: number): void {
    const { log, logger, thresholds, ask, tick } = this.options;
    if (this.reviewing || this.incidents.backlog > 0) return;
    for (const state of log.employees()) {
      const review = dueReview(state, now, thresholds);
      if (!review) continue;
      this.reviewing = true;
      void ask(review)
        .then(({ calls, secrets }) =>
          this.incidents.add(progressReviewed(review, calls, secrets, tick())),
        )
        .catch((err: unknown) => logger.error({ err }, 'a review failed'))
        .finally(() => (this.reviewing = false));
      return;
    }
  }
}
