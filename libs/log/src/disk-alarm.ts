import type { NatsConnection } from '@nats-io/transport-node';
import type { Logger } from 'pino';
import { z } from 'zod';

export const DISK_SUBJECT = 'onduty.disk';

/** A server that has gone, and its monitor with it, must not stop the others for ever. */
const BELIEVED_MS = 30_000;

export const DiskReport = z.object({
  disk: z.string(),
  freeBytes: z.number(),
  /** With less than this, nothing may be written. */
  neededBytes: z.number(),
});
export type DiskReport = z.infer<typeof DiskReport>;

export class DiskFullError extends Error {}

/** Undefined if the disk has room. */
export function shortageIn({ disk, freeBytes, neededBytes }: DiskReport): string | undefined {
  if (freeBytes >= neededBytes) return undefined;
  const [free, needed] = [Math.floor(freeBytes / 2 ** 20), Math.ceil(neededBytes / 2 ** 20)];
  return (
    `The disk of NATS at ${disk} is nearly full, with ${free} MiB free. ` +
    `Onduty takes and sends nothing until it has ${needed} MiB.`
  );
}

/**
 * Stops writes while any server's disk is nearly full. A node of a cluster that runs out of space
 * turns JetStream off until it is restarted, and some versions then lose their streams.
 */
export class DiskAlarm {
  private readonly shortages = new Map<string, { reason: string; at: number }>();

  constructor(private readonly now: () => number = () => performance.now()) {}

  static listeningOn(connection: NatsConnection, logger: Logger): DiskAlarm {
    const alarm = new DiskAlarm();
    connection.subscribe(DISK_SUBJECT, {
      callback(error, message) {
        try {
          if (error) throw error;
          alarm.hear(DiskReport.parse(message.json()));
        } catch (err) {
          logger.warn({ err }, 'cannot hear how much room NATS has');
        }
      },
    });
    return alarm;
  }

  hear(report: DiskReport): void {
    const reason = shortageIn(report);
    if (reason === undefined) this.shortages.delete(report.disk);
    else this.shortages.set(report.disk, { reason, at: this.now() });
  }

  get reason(): string | undefined {
    for (const [disk, { reason, at }] of this.shortages) {
      if (this.now() - at < BELIEVED_MS) return reason;
      this.shortages.delete(disk);
    }
    return undefined;
  }

  assertRoom(): void {
    const { reason } = this;
    if (reason !== undefined) throw new DiskFullError(reason);
  }
}
