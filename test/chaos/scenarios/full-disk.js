import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { appendFile, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../support/processes.js';
import { nodeNames } from '../installation/nats.js';
import { say, seconds } from '../report.js';

const MIB = 2 ** 20;
const DISK_MIB = 256;
/** A little over the tenth that is kept in reserve, so that the load itself uses up the rest. */
const LEFT_MIB = 26;
const BEFORE_MS = 10_000;
const FULL_MS = 20_000;
const RECOVERY_SECONDS = 30;
const LONG_SECONDS = 120;

/** A volume for each node, which can be filled without harm. It needs Linux, and the right to mount. */
export function mountSmallDisks(home, nodes) {
  for (const dir of nodeNames(nodes).map((name) => join(home, name))) {
    mkdirSync(dir);
    execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_MIB}m`, 'tmpfs', dir]);
    process.on('exit', () => execFileSync('umount', ['--lazy', dir]));
  }
}

/** Under load, first the log fills one node's disk, and then another program fills every node's. */
export function fullDisk({ installation, load }) {
  return load.during(async () => {
    await sleep(BEFORE_MS);
    const first = await filledByTheLog(installation, load.reminders);
    await sleep(BEFORE_MS);
    const second = await filledByAnother(installation, load.reminders);
    return { findings: first.findings, remarks: [first.remark, second.remark] };
  });
}

async function filledByTheLog({ nats, alerts }, reminders) {
  const node = nats.nodes.at(-1);
  await fill(node, (await freeBytesOn(node)) - LEFT_MIB * MIB);
  const refusal = () => reminders.refusals().find((detail) => detail.includes('nearly full'));
  const alert = () => alerts.deliveries.find(({ cause }) => cause === 'disk_full');
  const refused = await comes(refusal, LONG_SECONDS);
  say(`the refusal: ${refusal()}`);
  const alerted = await comes(alert, LONG_SECONDS);
  say(`the alert: ${alert()?.text}`);

  const stoppedAt = Date.now();
  await sleep(FULL_MS);
  const stopped = !takenSince(reminders, stoppedAt);
  const leftMib = (await freeBytesOn(node)) / MIB;

  await rm(ballastOn(node));
  const freedAt = Date.now();
  const resumed = await comes(() => takenSince(reminders, freedAt), RECOVERY_SECONDS);
  const unless = (holds) => (holds ? [] : ['it did not']);
  return {
    remark:
      `Disk       stopped with ${leftMib.toFixed(1)} of ${DISK_MIB} MiB free, ` +
      `and went on ${seconds(Date.now() - freedAt)} after it had room`,
    findings: {
      'ingress says that the disk is nearly full': unless(refused),
      'the watchdog raises an alert': unless(alerted),
      'writing stops before the disk is full': unless(stopped && leftMib > LEFT_MIB / 2),
      'writing resumes by itself': unless(resumed),
    },
  };
}

/** No guard can prevent this, so NATS may need a restart. It must still lose nothing. */
async function filledByAnother({ nats }, reminders) {
  say('filling every disk to its last byte');
  // NATS frees a little as it goes, which on a real disk something else would take.
  for (const end = Date.now() + FULL_MS; Date.now() < end; await sleep(100)) {
    await Promise.all(nats.nodes.map((node) => fill(node, DISK_MIB * MIB)));
  }

  await Promise.all(nats.nodes.map((node) => rm(ballastOn(node))));
  const freedAt = Date.now();
  const recovery = () => takenSince(reminders, freedAt);
  const byItself = (await comes(recovery, RECOVERY_SECONDS)) && (await nats.isHealthy());
  if (!byItself) {
    say('NATS has not recovered, so restarting it');
    await Promise.all(nats.nodes.map((node) => node.stop()));
    await Promise.all(nats.nodes.map((node) => node.start()));
    await until('recovery', recovery, LONG_SECONDS);
  }
  const remedy = byItself ? 'recovered by itself' : 'NEEDED A RESTART';
  return { remark: `NATS       ${remedy} after its disks were filled to the last byte` };
}

const comes = (look, withinSeconds) => until('it', look, withinSeconds).catch(() => false);
const takenSince = ({ asked }, since) => asked.some(({ acknowledgedAt }) => acknowledgedAt > since);
const ballastOn = ({ storeDir }) => join(storeDir, 'ballast');
const freeBytesOn = ({ storeDir }) => statfs(storeDir).then(({ bavail, bsize }) => bavail * bsize);

/** Takes up so many bytes, or as many as there are. */
async function fill(node, bytes) {
  const chunk = Buffer.alloc(MIB);
  try {
    for (let left = bytes; left > 0; left -= MIB) {
      await appendFile(ballastOn(node), chunk.subarray(0, left));
    }
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
  }
}
