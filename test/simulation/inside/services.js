import { traitsOf } from '@onduty/channels';
import { answerInquiry, DelegationRelay, Gateway } from '@onduty/coordinator';
import { outboxProcessor } from '@onduty/delivery';
import { coordinatorProcessor, loopProcessor, REFUSALS } from '@onduty/employee';
import { Intake, Roster } from '@onduty/intake';
import { schedulerProcessor } from '@onduty/kernel';
import { drive } from '@onduty/loop';
import { Sender } from '@onduty/outbox';
import { eventsOfAnswer, routinesProcessor } from '@onduty/routines';
import { Appender, Journal, Owner, Replica, tickOf } from '@onduty/runtime';
import { KnownSecrets } from '@onduty/service';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { ENV } from '../outside/office.js';
import { readersOf } from '../outside/readers.js';

const PROCESSORS = [
  loopProcessor,
  coordinatorProcessor,
  schedulerProcessor,
  outboxProcessor(traitsOf),
  routinesProcessor(REFUSALS),
];
export const SERVICES = [...PROCESSORS.map(({ writer }) => writer), 'courier'];

const journal = new Journal(pino({ level: 'silent' }), new Registry());

/** What a process has one of, and its view of the log once it has caught up. */
export async function boot(run, host) {
  const { broker, faults, logger, record } = run;
  const infrastructure = {
    secrets: new KnownSecrets({}, ENV),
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
  return { infrastructure, replica: await Replica.open({ ...infrastructure, snapshots, onFatal }) };
}

/** Every service in one process, wired as their Nest modules wire them. */
export async function startServices(run, host) {
  const { infrastructure, replica } = await boot(run, host);
  const { clock, logger, log, bodies, secrets } = infrastructure;
  const effects = effectsOf(run, host, infrastructure);
  const roster = new Roster(replica);
  const inquire = (inquiry) => answerInquiry(replica, inquiry, new AbortController().signal);

  return {
    host,
    replica,
    roster,
    intake: new Intake(clock, logger, log, journal, secrets, replica, roster),
    gateway: new Gateway(clock, log, bodies, journal, secrets, replica),
    api: new Appender(log, 'api', journal, clock),

    serve({ service, shard }, lease) {
      if (service === 'courier')
        return new DelegationRelay(replica, shard, { ...infrastructure, inquire }).serve(lease);
      const processor = PROCESSORS.find(({ writer }) => writer === service);
      const work = run.tamper({ processor, perform: effects[service] });
      return new Owner({ ...infrastructure, ...work, view: replica.view(shard) }).serve(lease);
    },
  };
}

function effectsOf(run, host, { clock, logger, metrics, secrets }) {
  const { channels, model, sources } = run;
  const readers = readersOf(run);
  const sender = new Sender(ENV, clock, logger, metrics);
  sender.channelTo = () => channels.from(host);

  return {
    outbox: (attempt, state) => sender.send(attempt, state),

    loop(modelTurn, state, lost) {
      const ask = model.askedBy(host, state, modelTurn.started.id);
      return drive(
        state,
        modelTurn,
        { ask, clock, readers, secrets: secrets.of(state.config) },
        lost,
      );
    },

    async routines(effect, state, lost) {
      const answer = await (effect.kind === 'ask'
        ? model.askedBy(host, state)(effect.model, effect.prompt, lost)
        : sources.answer(host, effect));
      return eventsOfAnswer(effect, answer, secrets.of(state.config), tickOf(clock));
    },
  };
}
