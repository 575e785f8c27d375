import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { THIS_TREE } from '../installation/release.js';
import { say, seconds } from '../report.js';

const BEFORE_MS = 40_000;
const AFTER_MS = 30_000;
/** These are set under the old release, and spread over the upgrade and the time after it. */
const LONG_DELAYS_SECONDS = Array.from({ length: 100 }, (_, n) => 40 + 2 * n);

/** The folder of a built release, which is made from a commit unless it is one already. */
export function buildRelease(from, home) {
  if (existsSync(from)) return resolve(from);
  const root = join(home, 'release');
  mkdirSync(root);
  say(`building ${from}`);
  const archive = join(home, 'release.tar');
  execFileSync('git', ['archive', '--output', archive, from], { cwd: THIS_TREE });
  execFileSync('tar', ['-xf', archive, '-C', root]);
  execFileSync(process.execPath, [join(root, 'scripts/set-up.js')], { stdio: 'inherit' });
  return root;
}

/** An older release becomes this tree under load, by the steps of docs/recovery.md. */
export function upgrade({ installation, load, chosenNats }) {
  const { home, nats, services, diskMonitors, command, now } = installation;
  const backup = join(home, 'before.onduty.gz');

  return load.during(async () => {
    await Promise.all(LONG_DELAYS_SECONDS.map((delay) => load.reminders.ask(delay)));
    const lastDueAt = now() + LONG_DELAYS_SECONDS.at(-1) * 1000;
    await sleep(BEFORE_MS);

    say('taking a backup, and checking it with the new release');
    await command('backup', backup);
    const release = installation.switchTo(THIS_TREE);
    await command('restore', backup, '--dry-run');

    say("restarting NATS node by node, with the new release's configuration");
    await nats.install(chosenNats, release);
    for (const node of nats.nodes) {
      await node.stop();
      await node.start();
      await nats.untilHealthy(node);
    }

    say('stopping the workers, and then replacing every service');
    const stop = (some) => Promise.all(some.map((service) => service.stop()));
    await stop(services.filter(({ role }) => role === 'executor'));
    const stoppedAt = now();
    await stop(services);
    // What the old release does can no longer be mended, so it is told and fails nothing.
    const oldMishaps = services.flatMap(({ name, mishaps }) =>
      mishaps.splice(0).map(({ reason }) => `           the old ${name}: ${reason}`),
    );
    await installation.migrate();
    await Promise.all([...services, ...diskMonitors].map((service) => service.start()));
    const downtime = seconds(now() - stoppedAt);

    await command('doctor');
    await sleep(Math.max(AFTER_MS, lastDueAt - now()));
    const version = await nats.version();
    const summary = `Upgrade    to NATS ${version}, with the services away for ${downtime}`;
    return { remarks: [summary, ...oldMishaps] };
  });
}
