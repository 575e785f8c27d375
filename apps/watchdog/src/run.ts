import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings, referencedSecrets } from '@onduty/config';
import { counted, createModels } from '@onduty/models';
import { Journal, tickOf, systemClock } from '@onduty/runtime';
import { createLogger } from '@onduty/service/logger';
import { Alarm } from './alarm.js';
import { checkpointsAt } from './checkpoints.js';
import { Follower } from './follower.js';
import { createMetrics } from './metrics.js';
import { serve } from './server.js';
import { readWatchdogSettings } from './settings.js';
import { Watchdog } from './watchdog.js';

const ROUNDS_PER_GRACE_PERIOD = 6;
const LONGEST_PAUSE_MS = 10_000;
const STUCK_AFTER_MS = 60_000;

/** Makes rounds for as long as the process lives. It needs no server in order to start. */
export async function run(env: NodeJS.ProcessEnv): Promise<never> {
  const settings = readSettings(env);
  const own = readWatchdogSettings(env);
  const logger = createLogger('watchdog', settings);
  const { registry, alerts, noteRound } = createMetrics();
  const follower = new Follower(settings, new Journal(logger, registry), logger);
  const { ONDUTY_DATABASE_URL: databaseUrl } = settings;
  const checkpoints = databaseUrl === undefined ? undefined : checkpointsAt(databaseUrl);
  const alarm = new Alarm(own, logger, alerts, () => url);
  const ask = counted(createModels({ env, now: Date.now }).ask, registry);

  const watchdog = new Watchdog({
    thresholds: {
      graceMs: own.ONDUTY_WATCHDOG_PATIENCE,
      silenceMs: own.ONDUTY_WATCHDOG_SILENCE,
      reviewMs: own.ONDUTY_WATCHDOG_REVIEW,
      repeatMs: own.ONDUTY_WATCHDOG_REPEAT,
    },
    log: follower,
    logger,
    tick: () => tickOf(systemClock),
    alert: (alert) => alarm.raise(alert),
    ask: async ({ state, model, prompt }) => ({
      calls: await ask(model, prompt, new AbortController().signal),
      secrets: [...referencedSecrets(state.config, env), settings.ONDUTY_ADMIN_TOKEN ?? []].flat(),
    }),
  });

  let roundEndedAt = -Infinity;
  const url: string = await serve(
    {
      adminToken: settings.ONDUTY_ADMIN_TOKEN,
      registry,
      isWatching: () => performance.now() - roundEndedAt < STUCK_AFTER_MS,
      acknowledge: (incidentId) => watchdog.acknowledge(incidentId),
    },
    settings.ONDUTY_HOST,
    own.ONDUTY_WATCHDOG_PORT ?? settings.ONDUTY_PORT,
  );
  logger.info({ url }, 'watching');
  void follower.follow();

  const pauseMs = Math.min(
    own.ONDUTY_WATCHDOG_PATIENCE / ROUNDS_PER_GRACE_PERIOD,
    LONGEST_PAUSE_MS,
  );
  for (;;) {
    // The log is looked at last, so that it is fresh when it is judged.
    const postgres = await checkpoints?.(follower.incarnation);
    const nats = await follower.probe();
    const diagnosis = await watchdog.round({ postgres, nats, diskShortage: follower.diskShortage });
    noteRound(diagnosis, watchdog.incidents.open(), Date.now());
    roundEndedAt = performance.now();
    void alarm.beat();
    await sleep(pauseMs);
  }
}
