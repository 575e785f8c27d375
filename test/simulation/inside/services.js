import { Courier, coordinatorRole, Gateway } from '@onduty/coordinator';
import { Intake, knownSecrets, Roster } from '@onduty/intake';
import { drive, loopRole } from '@onduty/loop';
import { outboxRole, Sender } from '@onduty/outbox';
import { conclude, routinesRole } from '@onduty/routines';
import { Appender, Journal, momentOf, Owner, Replica } from '@onduty/runtime';
import { schedulerRole } from '@onduty/scheduler';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { ENV } from '../outside/office.js';

const ROLES = [loopRole, coordinatorRole, schedulerRole, outboxRole, routinesRole];
export const SERVICES = [...ROLES.map(({ writer }) => writer), 'courier'];

const journal = new Journal(pino({ level: 'silent' }), new Registry());

/** What a process has one of, and its view of the log once it has caught up. */
export async function boot(run, host) {
  const { broker, faults, logger, record } = run;
  const platform = {
    settings: {},
    env: ENV,
    logger,
    journal,
    metrics: new Registry(),
    clock: host.clock,
    log: broker.connect(host),
    bodies: broker.bodies,
  };
  const snapshots = {
    async load(shard) {
      if (faults.strikes('snapshot lost', host.name)) return undefined;
      const state = await broker.snapshots.load(shard);
      if (state) record.count('outcomes', 'start from a snapshot', host.name);
      return state;
    },
  };
  const onFatal = (error) => logger.error({ err: error }, 'cannot follow the log');
  return { platform, replica: await Replica.open({ ...platform, snapshots, onFatal }) };
}

/** Every service in one process, wired as their Nest modules wire them. */
export async function startServices(run, host) {
  const { platform, replica } = await boot(run, host);
  const effects = effectsOf(run, host, platform);

  return {
    host,
    replica,
    intake: new Intake(platform, replica, new Roster(replica)),
    gateway: new Gateway(platform, replica),
    api: new Appender(platform.log, 'api', journal, host.clock),

    serve({ service, shard }, tenure) {
      if (service === 'courier') return new Courier(platform, replica, shard).serve(tenure);
      const role = ROLES.find(({ writer }) => writer === service);
      const work = run.tamper({ role, perform: effects[service] });
      return new Owner({ ...platform, ...work, view: replica.view(shard) }).serve(tenure);
    },
  };
}

function effectsOf({ channels, model, sources }, host, platform) {
  const { clock } = host;
  const secretsOf = knownSecrets(platform);
  const sender = new Sender(platform);
  sender.channelTo = () => channels.from(host);

  return {
    outbox: (attempt, state) => sender.send(attempt, state),

    loop(thought, state, lost) {
      const ask = model.askedBy(host, state, thought.started.id);
      return drive(state, thought, { ask, clock, secrets: secretsOf(state.config) }, lost);
    },

    async routines(errand, state, lost) {
      const answer = await (errand.kind === 'ask'
        ? model.askedBy(host, state)(errand.model, errand.prompt, lost)
        : sources.answer(host, errand));
      return conclude(errand, answer, secretsOf(state.config), momentOf(clock));
    },
  };
}
