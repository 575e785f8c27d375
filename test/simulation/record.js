/** What was seen from outside the services. The checks judge a run by this. */
export class Record {
  /** Each entry of the log, with its shard and the parsed commit's `epoch` and `events`. */
  commits = [];
  /** Each event, with the `commit` that holds it. */
  events = [];
  /** What clients were told is in the log. */
  acknowledged = [];
  /** Every request that left for a channel. */
  requests = [];
  /** What people read. */
  arrivals = [];
  /** What models were asked. */
  prompts = [];
  /** What models proposed because planted text said so. */
  obeyed = [];
  /** Words that are each said once, by one person in one place. */
  confidences = [];
  /** What workers were given. */
  assignments = [];
  /** Reminders that people asked for, each with a label of its own. */
  reminders = [];
  /** Questions that need neither a model nor a worker. */
  probes = [];
  /** The services' own log lines, from warnings up. */
  lines = [];
  /** The spans of true time in which a fault may have held up the services themselves. */
  disturbances = [];
  /** The spans in which a clock was wrong. */
  jumps = [];
  /** How often each fault struck, and each outcome came about. */
  tally = new Map();

  #byId = new Map();
  #byType = new Map();
  #listeners = [];
  #furthest = 0;
  #leads = new Map();

  constructor(timeline, trace) {
    this.timeline = timeline;
    this.trace = trace;
  }

  /** When something happened: in true time, on the clock furthest ahead so far, and in the log. */
  get stamp() {
    const { now } = this.timeline;
    this.#furthest = Math.max(this.#furthest, now + Math.max(0, ...this.#leads.values()));
    return { time: now, furthest: this.#furthest, logLength: this.commits.length };
  }

  /** A clock now runs this far ahead of true time. */
  clockSet(name, lead) {
    void this.stamp;
    this.#leads.set(name, lead);
  }

  count(group, what, detail = '') {
    const key = `${group}: ${what}`;
    this.tally.set(key, (this.tally.get(key) ?? 0) + 1);
    this.trace?.(this.timeline.now, `${key} ${detail}`);
  }

  disturbed(duration) {
    const { now } = this.timeline;
    this.disturbances.push({ from: now, to: now + duration });
  }

  stored(shard, entry) {
    const { epoch, events } = JSON.parse(entry.payload);
    const commit = { ...entry, shard, epoch, events, stamp: this.stamp };
    this.commits.push(commit);
    this.trace?.(this.timeline.now, describe(commit));
    for (const event of events) {
      event.commit = commit;
      this.events.push(event);
      this.#byId.set(event.id, event);
      if (!this.#byType.has(event.type)) this.#byType.set(event.type, []);
      this.#byType.get(event.type).push(event);
      for (const listener of this.#listeners) listener(event);
    }
  }

  onEvent(listener) {
    this.#listeners.push(listener);
  }

  event(id) {
    return this.#byId.get(id);
  }

  /** Of one type after another. */
  all(...types) {
    return types.flatMap((type) => this.#byType.get(type) ?? []);
  }

  /** The nearest event of a type among those from which this one follows. */
  ancestor(event, type) {
    const cause = this.event(event.causeId);
    return !cause || cause.type === type ? cause : this.ancestor(cause, type);
  }
}

function describe({ sequence, shard, writer, epoch, events }) {
  const lines = events.map(({ id, causeId, employee, type, at, origin, data }) => {
    return `\n    ${id} ${employee} ${type} at ${at} from ${origin.kind} ${causeId} ${JSON.stringify(data)}`;
  });
  return `commit ${sequence} on ${shard}.${writer} in epoch ${epoch}${lines.join('')}`;
}
