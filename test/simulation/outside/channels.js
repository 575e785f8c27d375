import { SEND_TIMEOUT_MS } from '@onduty/delivery';
import { HOUR, SECOND } from '../timeline.js';

/** How long a platform drops a repeat of an id. The others show every copy. */
const DROPS_REPEATS_MS = { webhook: Infinity, feishu: HOUR };

/** The chat platforms, each of which fails in every way that one can. */
export class Channels {
  /** The first arrival of each delivery, by channel and id. */
  #first = new Map();
  /** How many more requests each channel will turn away. */
  #outages = new Map();

  constructor(run) {
    this.run = run;
  }

  /** The `Channel` of one process. */
  from(host) {
    return {
      send: (delivery) => this.#send(host, delivery),
      findSent: (delivery) => this.#findSent(host, delivery),
    };
  }

  async #send(host, delivery) {
    const { people, random, record, timeline } = this.run;
    const request = { ...delivery, madeAt: timeline.now };
    await host.pass('before a send');
    request.stamp = record.stamp;
    record.requests.push(request);

    const { arrives, takesMs = random.between(20, 300), result } = this.#fate(delivery);
    request.fails = !arrives;
    request.answer = result.outcome;
    if (takesMs > SECOND && random.chance(0.2)) people.probe(delivery.employee);
    if (arrives) timeline.after(random.between(1, takesMs - 1), () => this.#arrive(request));
    await host.wait(takesMs);
    if (result.outcome === 'confirmed') request.confirmedAt ??= record.stamp;
    await host.pass('after a send');
    return result;
  }

  #fate({ id, address: { channel, conversation } }) {
    const { faults, random } = this.run;
    const confirmed = { arrives: true, result: { outcome: 'confirmed', receiptId: `r-${id}` } };
    if (conversation === 'probe' || faults.stopped) return confirmed;

    const strikes = (fault) => faults.strikes(fault, `${channel} ${id}`);
    const failing = (outcome, rest) => ({ result: { outcome, reason: 'simulated', ...rest } });
    const timedOut = { ...failing('unknown'), takesMs: SEND_TIMEOUT_MS };

    if (strikes('channel down')) this.#outages.set(channel, random.between(1, 7));
    if (this.#outages.get(channel) > 0) {
      this.#outages.set(channel, this.#outages.get(channel) - 1);
      return failing('not_sent');
    }
    if (strikes('channel rate limit')) return failing('not_sent', { retryAfterMs: 30 * SECOND });
    if (strikes('channel rejects')) return failing('rejected');
    if (strikes('send lost')) return timedOut;
    if (strikes('receipt lost')) return { ...timedOut, arrives: true };
    if (strikes('channel slow'))
      return { ...confirmed, takesMs: random.between(SECOND, SEND_TIMEOUT_MS) };
    return confirmed;
  }

  #arrive(request) {
    const { people, record, timeline } = this.run;
    const { channel } = request.address;
    const first = this.#first.get(`${channel} ${request.id}`);
    if (first && timeline.now - first.stamp.time < (DROPS_REPEATS_MS[channel] ?? 0))
      return record.count('outcomes', 'repeat dropped by its channel', request.id);

    const arrival = { ...request, request, stamp: record.stamp };
    if (!first) this.#first.set(`${channel} ${request.id}`, arrival);
    record.arrivals.push(arrival);
    record.count('messages read', request.kind, `${request.id} ${JSON.stringify(request.text)}`);
    people.read(arrival);
  }

  async #findSent(host, { id, address }) {
    const { faults, random, record } = this.run;
    await host.pass('before a look');
    const found = this.#first.get(`${address.channel} ${id}`);
    await host.wait(random.between(20, 300));
    if (faults.strikes('send lost', `look for ${id}`))
      return { outcome: 'unknown', reason: 'timeout' };
    if (!found) return { outcome: 'absent' };
    found.request.confirmedAt ??= record.stamp;
    return { outcome: 'confirmed', receiptId: `r-${id}` };
  }
}
