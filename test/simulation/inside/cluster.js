import { LEASE_TTL_MS } from '@onduty/log';
import { HOUR, SECOND } from '../timeline.js';
import { Host } from './host.js';
import { startServices } from './services.js';

const REQUEST_TIMEOUT_MS = 5 * SECOND;
/** Until the leases have run out, and another replica has noticed. */
const TAKEOVER_MS = 1.5 * LEASE_TTL_MS;

/** Two replicas of every service, and whatever restarts them. */
export class Cluster {
  #hosts = new Map();
  #serving = new Map();

  constructor(run) {
    this.run = run;
  }

  /** The replicas that take requests and shards. */
  get ready() {
    return [...this.#serving.values()].filter(({ host }) => host.state === 'running');
  }

  async start(name) {
    const host = new Host(this.run, name);
    this.#hosts.set(name, host);
    const services = await startServices(this.run, host);
    if (host.state === 'dead') return;
    this.#serving.set(name, services);
    this.run.timeline.after(20, () => this.run.leases.review());
  }

  crash(host, downFor) {
    if (host.state === 'dead') return;
    host.kill();
    this.#serving.delete(host.name);
    this.#lose(host, downFor);
    this.run.timeline.after(downFor, () => void this.start(host.name));
  }

  blackOut(duration) {
    for (const host of this.#hosts.values()) this.crash(host, duration);
  }

  freeze(host, duration) {
    host.freeze();
    this.#lose(host, duration);
    this.run.timeline.after(duration, () => {
      host.thaw();
      this.run.leases.review();
    });
  }

  restart(host) {
    const services = this.#serving.get(host.name);
    if (services?.host !== host) return;
    this.#serving.delete(host.name);
    this.run.record.disturbed(15 * SECOND);
    void this.run.leases.drain(host).then(() => {
      this.snapshot(services);
      this.crash(host, SECOND);
    });
  }

  snapshot({ replica }) {
    for (const { shard, state } of replica.views) void this.run.broker.snapshots.save(shard, state);
  }

  /** As a client would: asks any replica, and again until one answers. */
  async request(call) {
    const { random, timeline } = this.run;
    for (let pause = SECOND; ; pause = Math.min(2 * pause, HOUR)) {
      const services = random.pick(this.ready);
      const reply = services && (await this.#ask(services, call));
      if (reply) return reply.answer;
      await timeline.sleep(pause);
    }
  }

  #ask(services, call) {
    return new Promise((resolve) => {
      const cancel = this.run.timeline.after(REQUEST_TIMEOUT_MS, resolve);
      const reply = (value) =>
        services.host.after(1, () => {
          cancel();
          resolve(value);
        });
      services.host.after(1, () =>
        call(services).then(
          (answer) => reply({ answer }),
          (error) => {
            this.run.logger.warn({ reason: error.message }, 'a request failed');
            reply(undefined);
          },
        ),
      );
    });
  }

  #lose(host, duration) {
    const { leases, record, watchdog } = this.run;
    leases.fellSilent(host);
    record.disturbed(this.ready.length > 0 ? TAKEOVER_MS : duration + TAKEOVER_MS);
    if (this.ready.length === 0) watchdog.attend();
  }
}
