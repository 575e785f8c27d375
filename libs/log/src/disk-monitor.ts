import { statfs } from 'node:fs/promises';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Broker } from './broker.js';
import { DISK_SUBJECT, shortageIn, type DiskReport } from './disk-alarm.js';

const EVERY_MS = 1000;
/** For what is on its way when the alarm is raised, and for NATS's own files. */
const RESERVE = { bytes: 256 * 2 ** 20, shareOfASmallDisk: 0.1 };
/** Writing resumes only with some room to spare, or it would stop again at once. */
const RESUME_FACTOR = 1.25;

/** The free bytes that a disk needs for writing to go on, or to resume. */
export function neededBytesOn(totalBytes: number, freeBytes: number, wasShort: boolean): number {
  const reserve = Math.min(RESERVE.bytes, totalBytes * RESERVE.shareOfASmallDisk);
  return wasShort || freeBytes < reserve ? reserve * RESUME_FACTOR : reserve;
}

export interface DiskMonitorOptions {
  /** Any folder on the disk where a server stores. */
  dir: string;
  broker: Broker;
  /** Hears when the alarm is raised, and when it is over. */
  say: (line: string) => void;
  signal?: AbortSignal;
}

/** NATS does not tell its clients how much room it has, so this runs beside it and does. */
export async function monitorDisk({ dir, broker, say, signal }: DiskMonitorOptions): Promise<void> {
  const disk = `${hostname()}:${dir}`;
  let wasShort = false;
  do {
    const { bsize, blocks, bavail } = await statfs(dir);
    const freeBytes = bavail * bsize;
    const neededBytes = neededBytesOn(blocks * bsize, freeBytes, wasShort);
    const report: DiskReport = { disk, freeBytes, neededBytes };
    if (broker.connected) broker.connection.publish(DISK_SUBJECT, JSON.stringify(report));

    const shortage = shortageIn(report);
    const isShort = shortage !== undefined;
    if (isShort !== wasShort) say(shortage ?? `The disk of NATS at ${disk} has room again.`);
    wasShort = isShort;
  } while (await sleep(EVERY_MS, true, { signal }).catch(() => false));
}
