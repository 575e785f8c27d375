import type { EventType, LogEvent, Writer } from '@onduty/events';
import type { Logger } from 'pino';
import { Counter, Histogram, type Registry } from 'prom-client';

/** Each is always followed by a verdict or an outcome, whose line says more. */
const INTERIM: EventType[] = ['decision.made', 'timer.fired', 'send.attempted'];

/** Tells the operator what was committed: a log line for each move, and metrics. */
export class Journal {
  private readonly events: Counter<'type'>;
  private readonly commitSeconds: Histogram<'service'>;

  constructor(
    private readonly logger: Logger,
    registry: Registry,
  ) {
    this.events = new Counter({
      name: 'onduty_events_total',
      help: 'Events that this process committed',
      labelNames: ['type'],
      registers: [registry],
    });
    this.commitSeconds = new Histogram({
      name: 'onduty_commit_seconds',
      help: 'Time taken by a commit',
      labelNames: ['service'],
      buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5],
      registers: [registry],
    });
  }

  /** Returns the function to call, with the events of each move, once the commit is stored. */
  startCommit(service: Writer): (moves: LogEvent[][]) => void {
    const stopTimer = this.commitSeconds.startTimer({ service });
    return (moves) => {
      stopTimer();
      for (const events of moves) this.record(service, events);
    };
  }

  private record(service: Writer, events: LogEvent[]): void {
    const [first] = events;
    if (!first) return;
    const types = events.map(({ type }) => type);
    for (const type of types) this.events.inc({ type });
    const { employee, traceId, id: eventId } = first;
    const level = INTERIM.includes(first.type) && events.length === 1 ? 'debug' : 'info';
    this.logger[level]({ service, employee, traceId, eventId }, types.join(' '));
  }
}
