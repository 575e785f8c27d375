import { randomBytes } from 'node:crypto';
import { inboundEvent } from '@onduty/employee';
import { following } from '@onduty/kernel';
import { TEAM } from './team.js';
import { SECOND, World } from './world.js';

export const account = (strangers = 'allow') => ({ mode: 'webhook', strangers, settings: {} });
export const reachedAt = (channels, details) => ({ aliases: [], channels, ...details });

const traceId = () => randomBytes(16).toString('hex');

/** An employee on some platforms. Its people have their key as their id on each, in that order. */
export function worldOn(platforms, overrides) {
  const idsOf = (id) => Object.fromEntries(platforms.map((name) => [name, id]));
  return new World({
    channels: {},
    accounts: Object.fromEntries(platforms.map((name) => [name, account()])),
    people: { boss: reachedAt(idsOf('boss')), lee: reachedAt(idsOf('lee'), { role: 'engineer' }) },
    ...overrides,
  });
}

export const withWork = { executors: TEAM.executors, allowAgents: TEAM.allowAgents };

/** Has somebody write on a platform, and gives the texts that were sent in the next ten seconds. */
export function hear(world, channel, from, text, more) {
  const item = {
    kind: 'message',
    id: traceId(),
    place: { conversation: from, group: false },
    sender: { id: from },
    text,
    mentioned: false,
    ...more,
  };
  const event = inboundEvent(world.state, { channel, item, traceId: traceId() }, world.tick);
  if (event) world.commit('ingress', [event]);
  return world.runFor(10 * SECOND);
}

/** Appends an event that nothing in the log has caused. */
export function happen(world, writer, type, data, origin = { kind: 'operator' }) {
  const emit = following({ id: null, employee: 'ada', traceId: traceId(), origin }, world.tick);
  world.commit(writer, [emit(type, data)]);
}

/** `channel: text` of everything that was delivered. */
export const deliveries = (world) =>
  world.sent.map(({ address, text }) => `${address.channel}: ${text}`);
