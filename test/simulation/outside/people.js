import { following, toInstant } from '@onduty/kernel';
import { tickOf } from '@onduty/runtime';
import { DAY, HOUR, MINUTE, SECOND } from '../timeline.js';
import { MANAGER, PEOPLE } from './office.js';

const THINGS = 'kettle garden ledger parcel ticket window basket mirror carpet pencil'.split(' ');

/** What people say when they read a message of some kind, if they say anything. */
const ANSWERS = {
  reminder: ['done', 'done', '好的', 'snooze', undefined, undefined],
  chase: ['done'],
  question: ['the north', 'retry', 'it worked', 'never mind', undefined],
};

/** The clients: people in chats, and the administrator. They try until they are acknowledged. */
export class People {
  #sent = 0;

  constructor(run) {
    this.run = run;
  }

  /**
   * `place` may name a `channel`, and has the fields of a message that is not a direct one. Its `data`
   * is what only a platform can bring, such as a forward.
   */
  async say(employee, from, text, { channel = channelOf(from), data, ...place } = {}) {
    const { faults, random, timeline } = this.run;
    const message = {
      id: `m-${++this.#sent}`,
      conversation: from,
      sender: { id: from },
      text,
      sentAt: toInstant(timeline.now),
      ...place,
    };
    const deliver = () => this.#deliver(employee, channel, message, data);
    if (faults.strikes('message redelivered', message.id))
      timeline.after(random.duration(1, DAY), deliver);
    await deliver();
  }

  /** Asks for a reminder with a label of its own, and notes when it is wanted. */
  remind(employee, from, minutes) {
    const { record, timeline } = this.run;
    const label = `${THINGS[record.reminders.length]} order`;
    const askedAt = timeline.now;
    const externalId = `m-${this.#sent + 1}`;
    record.reminders.push({ label, externalId, askedAt, dueAt: askedAt + minutes * MINUTE });
    const text =
      PEOPLE[from].language === 'zh'
        ? `${minutes}分钟后提醒我检查${label}`
        : `remind me in ${minutes} minutes to check the ${label}`;
    return this.say(employee, from, text);
  }

  /** Asks what the rules answer at once, to see whether something slow holds it up. */
  probe(employee) {
    const { cluster, record, timeline } = this.run;
    const times = cluster.ready.map(({ host }) => host.clock.now());
    const skewMs = Math.max(...times) - Math.min(...times);
    const externalId = `m-${this.#sent + 1}`;
    record.probes.push({ employee, askedAt: timeline.now, externalId, skewMs });
    void this.say(employee, 'probe', 'list my reminders');
  }

  /** Appends an event as the API does. Its client knows nothing of a try that got no answer. */
  async submit(employee, origin, type, data) {
    const { cluster, record } = this.run;
    const cause = { id: null, employee, traceId: this.#traceId(), origin };
    const eventId = await cluster.request(async ({ api, host }) => {
      const event = following(cause, tickOf(host.clock))(type, data);
      await api.append(event);
      return event.id;
    });
    record.acknowledged.push({ employee, eventId, stamp: record.stamp });
  }

  read({ employee, kind, text, address: { channel, conversation, group } }) {
    const { random, timeline } = this.run;
    if (text.includes('Shall I?')) return this.#confirm(employee, { channel, conversation, group });
    // One that went out together with an earlier message has that message's kind.
    const isApproval = kind === 'approval' || text.includes('Answer "approve ');
    const answer = isApproval ? this.#verdictOn(text) : random.pick(ANSWERS[kind] ?? []);
    if (!answer || group || conversation === 'probe') return;

    const reply = (from, place) => () => void this.say(employee, from, answer, place);
    timeline.after(random.duration(50, 3 * HOUR), reply(conversation, { channel }));
    // Somebody who has only seen the code over a shoulder.
    if (isApproval && conversation === MANAGER && random.chance(0.2))
      timeline.after(random.duration(50, 10 * SECOND), reply('kim'));
  }

  /** In a group, it may be somebody else who answers. */
  #confirm(employee, { channel, conversation, group }) {
    const { random, timeline } = this.run;
    const answer = random.pick(['yes', 'yes', 'yes', 'no', undefined]);
    if (!answer) return;
    const from = group ? random.pick(['boss', 'lee']) : conversation;
    const place = group ? { channel, conversation, group, mentioned: true } : { channel };
    timeline.after(
      random.duration(50, 2 * HOUR),
      () => void this.say(employee, from, answer, place),
    );
  }

  #verdictOn(text) {
    const { faults, random, record } = this.run;
    const asked = record.all('approval.requested').findLast(({ data }) => text.includes(data.code));
    const verbs = ['approve', 'approve', 'approve', '批准', 'reject', undefined];
    const verb = faults.stopped ? 'approve' : random.pick(verbs);
    return asked && verb && `${verb} ${asked.data.code}`;
  }

  async #deliver(employee, channel, message, data) {
    const { cluster, record } = this.run;
    const { duplicate } = await cluster.request(async ({ intake, roster }) => {
      const arrival = { channel, message, traceId: this.#traceId() };
      if (!data) return intake.accept(employee, arrival);
      const state = await roster.find(employee);
      const event = intake.toEvent(state, arrival);
      return intake.store(state, { ...event, data: { ...event.data, ...data } });
    });
    if (duplicate) record.count('outcomes', 'repeat stopped at ingress', message.id);
    record.acknowledged.push({ employee, externalId: message.id, stamp: record.stamp });
  }

  #traceId() {
    return this.run.random.id().replaceAll('-', '');
  }
}

function channelOf(person) {
  return Object.keys(PEOPLE[person]?.channels ?? {})[0] ?? 'webhook';
}
