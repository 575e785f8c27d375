import { following, type EventOf, type Moment } from '@onduty/events';
import type { Call } from '@onduty/models';
import type { Incident, IncidentEvent } from '@onduty/state';
import type { Logger } from 'pino';
import { Records, type LogAccess } from './records.js';
import type { Thresholds } from './rules/finding.js';
import { reconcile } from './rules/incidents.js';
import { observe, type Outlook, type Sight } from './rules/outlook.js';
import { requestFor } from './rules/remedies.js';
import { dueReview, reviewed, type Review } from './rules/review.js';
import { keyOf, survey, type Survey } from './rules/survey.js';
import { isSymptom, nextRemedy } from './rules/tasks.js';

export interface Alert {
  /** The id of the event that it announces. */
  id: string;
  type: 'incident.opened' | 'incident.repeated' | 'incident.closed';
  incident: Incident;
  /** Whether the log has it, and so the API knows of it. */
  recorded: boolean;
}

export interface Surroundings {
  thresholds: Thresholds;
  log: LogAccess;
  logger: Logger;
  moment: () => Moment;
  alert: (alert: Alert) => void;
  ask: (review: Review) => Promise<{ calls: Call[]; secrets: string[] }>;
}

/** Carries out what the rules come to, one round at a time. */
export class Watchdog {
  readonly records: Records;
  private outlook: Outlook | undefined;
  private found = new Set<string>();
  private reviewing = false;

  constructor(private readonly surroundings: Surroundings) {
    this.records = new Records(surroundings.log, surroundings.logger);
  }

  async round(sight: Sight): Promise<Survey> {
    const { log, thresholds } = this.surroundings;
    // Ages are measured to when the log was seen, however long the writing below may take.
    const moment = this.surroundings.moment();
    this.outlook = observe(this.outlook, sight, moment.now, thresholds.patienceMs);
    const surveyed = survey(log.employees(), this.outlook, thresholds);
    await this.records.catchUp('positions' in sight.nats);

    const remedyFor = (incident: Incident) => {
      const state = log.employee(incident.opening.employee);
      const canAsk = state && this.records.backlog === 0;
      return canAsk ? nextRemedy(state, incident, moment.now, thresholds) : undefined;
    };
    const open = this.records.open();
    const docket = { survey: surveyed, foundBefore: this.found, open, remedyFor };
    this.found = new Set(surveyed.findings.map(keyOf));
    for (const event of reconcile(docket, thresholds, moment)) await this.carryOut(event);

    if (surveyed.seesTasks) this.startReview(moment.now);
    return surveyed;
  }

  /** For when the API cannot take it. False if there is no such open incident. */
  async acknowledge(incidentId: string): Promise<boolean> {
    const incident = this.records.open().find(({ id }) => id === incidentId);
    if (!incident) return false;
    if (incident.acknowledgedAt !== undefined) return true;
    const emit = following(
      { ...incident.opening, origin: { kind: 'operator' } },
      this.surroundings.moment(),
    );
    await this.records.add(emit('incident.acknowledged', { incidentId }));
    return true;
  }

  private async carryOut(event: IncidentEvent): Promise<void> {
    const recorded = await this.records.add(event);
    const incidentId = event.type === 'incident.opened' ? event.id : event.data.incidentId;
    const incident = this.records.find(event.employee, incidentId);
    // Another watchdog was first, and has seen to it.
    if (incident?.lastEventId !== event.id) return;

    if (event.type === 'incident.acted_on') {
      await this.request(event, incident);
    } else if (event.type !== 'incident.acknowledged') {
      this.surroundings.alert({ id: event.id, type: event.type, incident, recorded });
    }
  }

  private async request(acted: EventOf<'incident.acted_on'>, { cause, subject }: Incident) {
    const { log, logger, moment } = this.surroundings;
    const task = log.employee(acted.employee)?.tasks.all.get(subject);
    if (!task || !isSymptom(cause)) return;
    await log.append(requestFor(acted, task, cause, moment())).catch((err: unknown) => {
      logger.warn({ err, ...acted.data }, 'cannot ask for a remedy');
    });
  }

  /** One at a time and beside the rounds, which must never wait for a model. */
  private startReview(now: number): void {
    const { log, logger, thresholds, ask, moment } = this.surroundings;
    if (this.reviewing || this.records.backlog > 0) return;
    for (const state of log.employees()) {
      const review = dueReview(state, now, thresholds);
      if (!review) continue;
      this.reviewing = true;
      void ask(review)
        .then(({ calls, secrets }) => this.records.add(reviewed(review, calls, secrets, moment())))
        .catch((err: unknown) => logger.error({ err }, 'a review failed'))
        .finally(() => (this.reviewing = false));
      return;
    }
  }
}
