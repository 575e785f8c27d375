import { CATALOGUE } from '@onduty/employee';
import type { EventType, LogEvent, Writer } from '@onduty/kernel';
import type { Logger } from 'pino';
import { Counter, Histogram, type Registry } from 'prom-client';

/** Each is always followed by a verdict or an outcome, whose line says more. */
const INTERIM: EventType[] = ['decision.made', 'timer.fired', 'send.attempted'];

const LAPSE_REASONS = CATALOGUE['commitment.lapsed'].data.shape.reason.options;

/** Tells the operator what was committed: a log line for each job, and metrics. */
export class Journal {
  /** Since the last scrape. The library would work out a label's key again for every event. */
  private readonly uncounted = new Map<EventType, number>();
  private readonly lapses: Counter<'reason'>;
  private readonly abandoned: Counter<'status'>;
  private readonly commitSeconds: Histogram<'service'>;

  constructor(
    private readonly logger: Logger,
    registry: Registry,
  ) {
    const { uncounted } = this;
    const events = new Counter({
      name: 'onduty_events_total',
      help: 'Events that this process committed',
      labelNames: ['type'],
      registers: [registry],
      collect() {
        for (const [type, count] of uncounted) this.inc({ type }, count);
        uncounted.clear();
      },
    });
    this.lapses = new Counter({
      name: 'onduty_commitments_lapsed_total',
      help: 'Commitments that went overdue, by why',
      labelNames: ['reason'],
      registers: [registry],
    });
    this.abandoned = new Counter({
      name: 'onduty_messages_abandoned_total',
      help: 'Messages that were given up, as dead or in doubt',
      labelNames: ['status'],
      registers: [registry],
    });
    this.commitSeconds = new Histogram({
      name: 'onduty_commit_seconds',
      help: 'Time taken by a commit',
      labelNames: ['service'],
      buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5],
      registers: [registry],
    });

    // Prometheus sees no increase in a series that first appears at 1.
    for (const type of Object.keys(CATALOGUE)) events.inc({ type }, 0);
    for (const reason of LAPSE_REASONS) this.lapses.inc({ reason }, 0);
    for (const status of ['dead', 'in_doubt']) this.abandoned.inc({ status }, 0);
  }

  /** Returns the function to call, with the events of each job, once the commit is stored. */
  startCommit(service: Writer): (jobs: LogEvent[][]) => void {
    const stopTimer = this.commitSeconds.startTimer({ service });
    return (jobs) => {
      stopTimer();
      for (const events of jobs) this.record(service, events);
    };
  }

  private record(service: Writer, events: LogEvent[]): void {
    const [first] = events;
    if (!first) return;
    const types = events.map(({ type }) => type);
    for (const event of events) this.count(event);
    const { employee, traceId, id: eventId } = first;
    const level = INTERIM.includes(first.type) && events.length === 1 ? 'debug' : 'info';
    this.logger[level]({ service, employee, traceId, eventId }, types.join(' '));
  }

  private count({ type, data }: LogEvent): void {
    this.uncounted.set(type, (this.uncounted.get(type) ?? 0) + 1);
    if (type === 'commitment.lapsed') this.lapses.inc({ reason: data.reason });
    if (type === 'send.abandoned')
      this.abandoned.inc({ status: data.inDoubt ? 'in_doubt' : 'dead' });
  }
}
