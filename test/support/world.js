import { buttonsFor } from '@onduty/approvals';
import { traitsOf } from '@onduty/channels';
import { deliveryFor, outboxProcessor, outcomeOf } from '@onduty/delivery';
import {
  coordinatorProcessor,
  decodeCommit,
  emptyShard,
  encodeCommit,
  foldCommit,
  loopProcessor,
  receivedEvent,
  REFUSALS,
  think,
} from '@onduty/employee';
import {
  EmployeeConfig,
  following,
  LookupFailed,
  schedulerProcessor,
  soonest,
} from '@onduty/kernel';
import { eventsOfAnswer, routinesProcessor } from '@onduty/routines';
import { plan, planJob } from '@onduty/runtime';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const PROCESSORS = {
  scheduler: schedulerProcessor,
  loop: loopProcessor,
  coordinator: coordinatorProcessor,
  outbox: outboxProcessor(traitsOf),
  routines: routinesProcessor(REFUSALS),
};

/** An instant from a time on a clock in Shanghai, on Monday 4 January 2027 unless a date is given. */
export function shanghai(time, date = '2027-01-04') {
  return Date.parse(`${date}T${time}+08:00`);
}

export function configWith({ outbox, ...rest } = {}) {
  return EmployeeConfig.parse({
    name: 'Ada',
    timezone: 'Asia/Shanghai',
    manager: 'boss',
    people: { boss: { aliases: [], channels: { webhook: 'boss' } } },
    channels: { webhook: { url: 'http://127.0.0.1/', secret: '${SECRET}' } },
    inbox: { settleMs: 0 },
    outbox: {
      quietHours: { from: 23 * 60, to: 8 * 60 },
      minGapMs: 10 * MINUTE,
      maxPerDay: 20,
      urgent: [],
      ...outbox,
    },
    files: {},
    ...rest,
  });
}

/** For `script`: the model calls one of its look-ups. */
export function lookUp(tool, fields = {}) {
  return { uses: [{ tool, arguments: JSON.stringify(fields) }] };
}

/** One employee, driven by the production steps, with the log in an array and a clock by hand. */
export class World {
  log = [];
  events = [];
  /** Why chores were set aside. */
  faults = [];
  shard = emptyShard();
  /** Every request that reached the channel. */
  attempts = [];
  /** Those that it confirmed. */
  sent = [];
  /** Answers for the channel. Undefined leaves the attempt in flight, until `answer` is called. */
  channel = () => ({ outcome: 'confirmed' });
  inFlight = [];
  /** Every prompt that a model was given. */
  prompts = [];
  /** Answers for the model, with a proposal or a `Reply`. Undefined hangs, until `reply` is called. */
  model = () => ({ decision: 'IGNORE' });
  thinking = [];
  /** What look-ups read from outside the state, by kind. They answer at once, or throw. */
  readers = {};
  /** Answers a routine's question to a source. Undefined hangs, until `finish` is called. */
  sources = () => ({ ok: true, items: [] });
  unanswered = [];
  /** Values that must not be stored. */
  secrets = [];
  /** What each call costs. */
  cost = { tokens: 100, money: 0 };
  #epoch = 1;
  /** Services that are not running. */
  down = new Set();
  #ids = 0;

  constructor({ now = shanghai('10:00'), ...config } = {}) {
    this.now = now;
    this.configure(config);
  }

  get state() {
    return this.shard.employees.get('ada');
  }

  get tick() {
    return { now: this.now, newId: () => `id-${++this.#ids}`, ownedSince: this.ownedSince };
  }

  configure(config) {
    const cause = {
      id: null,
      employee: 'ada',
      traceId: this.#traceId(),
      origin: { kind: 'operator' },
    };
    const emit = following(cause, this.tick);
    this.commit('api', [emit('config.submitted', { config: configWith(config), digest: 'd' })]);
    this.run();
  }

  /** Puts a message in the log without running anything. */
  post(text, { from = 'boss', conversation = from, bot, ...rest } = {}) {
    const message = {
      id: `m-${++this.#ids}`,
      conversation,
      sender: { id: from, bot },
      text,
      ...rest,
    };
    const arrival = { channel: 'webhook', message, traceId: this.#traceId() };
    const event = receivedEvent(this.state, arrival, this.tick);
    this.commit('ingress', [event]);
    return event;
  }

  /** Returns the texts that the employee sent in answer. */
  say(text, options) {
    return this.#collect(() => {
      this.post(text, options);
      this.run();
    });
  }

  /** Moves the clock from one waking to the next. Returns the texts that were sent meanwhile. */
  runUntil(time) {
    return this.#collect(() => {
      this.run();
      for (let next = this.#nextWake(); next <= time; next = this.#nextWake()) {
        if (next <= this.now) throw new Error('a service is due and does nothing');
        this.now = next;
        this.run();
      }
      this.now = time;
    });
  }

  runFor(duration) {
    return this.runUntil(this.now + duration);
  }

  /** Loses everything but the log, and comes back at a later time. */
  restartAt(time) {
    this.shard = this.replay();
    this.inFlight = [];
    this.thinking = [];
    this.unanswered = [];
    this.#epoch += 1;
    this.commit('loop', []);
    this.commit('routines', []);
    this.down.clear();
    this.now = time;
    return this.#collect(() => this.run());
  }

  replay() {
    const shard = emptyShard();
    for (const entry of this.log)
      foldCommit(shard, entry, decodeCommit(entry.payload, entry.writer));
    return shard;
  }

  run() {
    while (this.#running().filter((name) => this.step(name)).length > 0);
  }

  /** One commit by one service, and its effects. False if it had nothing to do. */
  step(name) {
    const moves = this.plan(name);
    if (moves.length > 0) this.land(name, moves);
    return moves.length > 0;
  }

  /** The first half of a step, so that a test can let another commit in before `land`. */
  plan(name) {
    const jobs = [...PROCESSORS[name].step(this.state, this.tick)];
    const moves = jobs.map((job) => planJob(job, name, (error) => this.faults.push(error)));
    return moves.filter(({ events }) => events.length > 0);
  }

  land(name, moves) {
    this.commit(
      name,
      moves.flatMap(({ events }) => events),
    );
    for (const { effect } of moves) {
      if (effect && name === 'outbox') this.#send(effect);
      if (effect && name === 'routines') this.#runEffect(effect);
      if (effect && name === 'loop')
        this.#think(think(this.state, effect, () => this.tick, this.secrets));
    }
  }

  /** Has the model give these answers in turn, and the last one from then on. */
  script(...answers) {
    this.model = () => (answers.length > 1 ? answers.shift() : answers[0]);
  }

  /** Answers a model call that hung. */
  reply(thinking, answer) {
    this.#think(thinking, this.#calls(answer));
  }

  /** Answers a routine's errand. */
  finish(effect, answer) {
    const given = effect.kind === 'ask' ? this.#calls(answer) : answer;
    const events = eventsOfAnswer(effect, given, this.secrets, this.tick);
    if (events.length > 0) this.commit('routines', events);
  }

  /** Asks for actions as the API does, for a person or else the administrator. Returns the verdict. */
  request(person, ...actions) {
    const origin = person ? { kind: 'person', person } : { kind: 'operator' };
    const emit = following(
      { id: null, employee: 'ada', traceId: this.#traceId(), origin },
      this.tick,
    );
    this.commit('api', [emit('request.submitted', { actions })]);
    this.run();
    return this.facts('verdict.reached').at(-1);
  }

  answer(flight, result) {
    if (result.outcome === 'confirmed') this.sent.push(flight.delivery);
    this.commit('outbox', [outcomeOf(flight.attempt, result, this.tick)]);
  }

  commit(writer, events) {
    const payload = encodeCommit(`commit-${this.log.length}`, this.#epoch, [
      plan({ events }, writer).encoded,
    ]);
    const entry = { sequence: this.log.length + 1, writer, payload };
    const commit = decodeCommit(payload, writer);
    this.log.push(entry);
    this.events.push(...commit.events);
    foldCommit(this.shard, entry, commit);
    if (this.state.halted) throw new Error(this.state.halted);
  }

  /** The data of every event of a type. */
  facts(type) {
    return this.events.filter((event) => event.type === type).map(({ data }) => data);
  }

  /** `description: status` of each commitment that has not ended. */
  open() {
    return [...this.state.commitments.all.values()].map(
      ({ description, status }) => `${description}: ${status}`,
    );
  }

  sentOf(kind) {
    return this.sent.filter((delivery) => delivery.kind === kind);
  }

  /** The texts that one conversation has been sent. */
  sentTo(conversation) {
    return this.sent
      .filter(({ address }) => address.conversation === conversation)
      .map(({ text }) => text);
  }

  #calls(answer) {
    if (answer.uses) {
      const reply = { kind: 'prose', raw: answer.uses.map((use) => use.arguments).join('\n') };
      return [{ model: 'scripted', spent: this.cost, reply, uses: answer.uses }];
    }
    const reply = answer.kind
      ? answer
      : { kind: 'answer', value: answer, raw: JSON.stringify(answer) };
    return [{ model: 'scripted', spent: this.cost, reply }];
  }

  #runEffect(effect) {
    if (effect.kind === 'ask') this.prompts.push(effect.prompt);
    const answer = effect.kind === 'ask' ? this.model(effect.prompt) : this.sources(effect);
    if (answer) this.finish(effect, answer);
    else this.unanswered.push(effect);
  }

  #think(thinking, calls) {
    let next = thinking.next(calls);
    while (next.value.read) next = this.#read(thinking, next.value.read);
    if (next.done) return this.commit('loop', next.value);
    const { prompt } = next.value;
    this.prompts.push(prompt);
    const answer = this.model(prompt);
    if (answer) this.reply(thinking, answer);
    else this.thinking.push(thinking);
  }

  #read(thinking, { kind, query }) {
    let result;
    try {
      if (!this.readers[kind]) throw new LookupFailed('That cannot be read here.');
      result = this.readers[kind](query, this.state);
    } catch (error) {
      return thinking.throw(error);
    }
    return thinking.next(result);
  }

  #send(attempt) {
    const found = deliveryFor(this.state, attempt, this.now, buttonsFor);
    if (!found) return;
    if ('outcome' in found) return this.answer({ attempt }, found);

    const flight = { attempt, delivery: { ...found, at: this.now } };
    this.attempts.push(flight.delivery);
    const result = this.channel(flight.delivery);
    if (result) this.answer(flight, result);
    else this.inFlight.push(flight);
  }

  #running() {
    return Object.keys(PROCESSORS).filter((name) => !this.down.has(name));
  }

  #nextWake() {
    return (
      soonest(...this.#running().map((name) => PROCESSORS[name].wakeAt(this.state))) ?? Infinity
    );
  }

  #collect(action) {
    const before = this.sent.length;
    action();
    return this.sent.slice(before).map(({ text }) => text);
  }

  #traceId() {
    return (++this.#ids).toString(16).padStart(32, '0');
  }
}
