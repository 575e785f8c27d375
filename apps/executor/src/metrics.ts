import { Delivered } from '@onduty/tasks';
import { Counter, Gauge, Histogram, type Registry } from 'prom-client';

/** What one worker tells Prometheus, all of it under the name of its pool. */
export class WorkerMetrics {
  private readonly running: Gauge<'pool'>;
  private readonly ended: Counter<'pool' | 'status'>;
  private readonly seconds: Histogram<'pool'>;

  constructor(
    registry: Registry,
    private readonly pool: string,
    concurrency: number,
  ) {
    const registers = [registry];
    new Gauge({
      name: 'onduty_worker_slots',
      help: 'Attempts that this worker can run at a time',
      labelNames: ['pool'],
      registers,
    }).set({ pool }, concurrency);
    this.running = new Gauge({
      name: 'onduty_attempts_running',
      help: 'Attempts that this worker is running',
      labelNames: ['pool'],
      registers,
    });
    this.ended = new Counter({
      name: 'onduty_attempts_total',
      help: 'Attempts that this worker has run, by what they came to',
      labelNames: ['pool', 'status'],
      registers,
    });
    this.seconds = new Histogram({
      name: 'onduty_attempt_seconds',
      help: 'Time taken by an attempt, from its claim to its result',
      labelNames: ['pool'],
      buckets: [0.25, 1, 5, 15, 60, 300, 900, 3600],
      registers,
    });

    // Prometheus sees no increase in a series that first appears at 1.
    this.running.set({ pool }, 0);
    this.seconds.zero({ pool });
    for (const status of Delivered.shape.status.options) this.ended.inc({ pool, status }, 0);
  }

  /** Returns the function to call when the attempt has ended. */
  startAttempt(): (status: Delivered['status']) => void {
    const { pool } = this;
    const stopTimer = this.seconds.startTimer({ pool });
    this.running.inc({ pool });
    return (status) => {
      stopTimer();
      this.running.dec({ pool });
      this.ended.inc({ pool, status });
    };
  }
}
