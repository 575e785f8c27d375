import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { appendFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../support/processes.js';
import { clientOf } from '../load/client.js';
import { say, seconds } from '../report.js';

const PER_SECOND = 4;
const BEFORE_MS = 10_000;
const FULL_MS = 20_000;
const RECOVERY_SECONDS = 30;
const RESTART_SECONDS = 120;

/** A volume that can be filled without harm. It needs Linux, and the right to mount. */
export function mountSmallDisk(home) {
  const dir = join(home, 'disk');
  mkdirSync(dir);
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=256m', 'tmpfs', dir]);
  process.on('exit', () => execFileSync('umount', ['--lazy', dir]));
  return dir;
}

/** The disk under every NATS node fills up under load, and is freed again. */
export async function fullDisk({ installation, load, storeDir }) {
  let over = false;
  const [outcome] = await Promise.all([
    fillAndFree(installation, load, join(storeDir, 'ballast')).finally(() => (over = true)),
    load.run(
      () => PER_SECOND,
      () => !over,
    ),
  ]);
  return outcome;
}

async function fillAndFree(installation, { reminders }, ballast) {
  const { nats } = installation;
  const acknowledgedSince = (since) =>
    reminders.asked.filter(({ acknowledgedAt }) => acknowledgedAt > since).length;

  await sleep(BEFORE_MS);
  await fill(ballast);
  const filledAt = Date.now();
  const refusedBefore = reminders.refusals();
  // NATS frees a little as it goes, which on a real disk something else would take.
  while (Date.now() < filledAt + FULL_MS) await Promise.all([fill(ballast), sleep(100)]);
  const readiness = await clientOf(installation, 'ingress').ask('GET', '/readyz');
  const refusals = reminders.refusals() - refusedBefore;
  say(`on the full disk: ${acknowledgedSince(filledAt)} acknowledged, ${refusals} refusals`);
  say(`/readyz: ${readiness?.status} ${readiness?.body.detail ?? ''}`);

  await rm(ballast);
  const freedAt = Date.now();
  const recovery = (within) => until('recovery', () => acknowledgedSince(freedAt), within);
  const byItself = await recovery(RECOVERY_SECONDS).catch(() => false);
  if (!byItself) {
    say(`still refused ${RECOVERY_SECONDS} s after the disk was freed, so restarting NATS`);
    await Promise.all(nats.nodes.map((node) => node.stop()));
    await Promise.all(nats.nodes.map((node) => node.start()));
    await recovery(RESTART_SECONDS);
  }
  say(`taking messages again ${seconds(Date.now() - freedAt)} after the disk was freed`);

  const findings = {
    'messages are refused on a full disk': refusals > 0 ? [] : ['none was'],
    'ingress is not ready on a full disk': readiness?.status === 503 ? [] : [readiness?.status],
  };
  const remedy = byItself ? 'recovered by itself' : 'NEEDED A RESTART';
  return { findings, remarks: [`NATS       ${remedy} once the disk was freed`] };
}

async function fill(file) {
  const chunk = Buffer.alloc(1 << 20);
  try {
    for (;;) await appendFile(file, chunk);
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
  }
}
