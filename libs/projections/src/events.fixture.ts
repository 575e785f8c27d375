import { randomUUID } from 'node:crypto';

export const AT = '2027-03-01T10:00:00.000Z';
export const LATER = '2027-03-01T15:00:00.000Z';
export const TOMORROW = '2027-03-02T15:00:00.000Z';
export const DAILY = { kind: 'interval', everyMs: 86_400_000, start: LATER };

const address = { channel: 'webhook', conversation: 'boss', group: false };

export function person(id) {
  return { person: id, language: 'en', zone: 'UTC' };
}

export function event(type, data, envelope = {}) {
  return {
    id: randomUUID(),
    type,
    employee: 'ada',
    at: AT,
    traceId: 'a'.repeat(32),
    causeId: null,
    origin: { kind: 'operator' },
    data,
    ...envelope,
  };
}

/** A configuration's submission and its adoption, and with the first one its policy. */
export function configured(employee, name = employee, version = 1) {
  const config = {
    name,
    timezone: 'UTC',
    manager: 'boss',
    people: { boss: { aliases: [], channels: { webhook: 'u-boss' } } },
    channels: {},
    inbox: { settleMs: 0 },
    outbox: { quietHours: false, minGapMs: 0, maxPerDay: 20, urgent: [] },
    files: {},
  };
  const submitted = event('config.submitted', { config, digest: name }, { employee });
  const adoption = { submissionId: submitted.id, version };
  const adopted = event('config.adopted', adoption, { employee });
  if (version > 1) return [submitted, adopted];
  const policy = { manager: config.manager, people: config.people };
  return [
    submitted,
    adopted,
    event('policy.changed', { version, policy, changes: [] }, { employee }),
  ];
}

export function received(text, envelope = {}) {
  const message = { address, externalId: randomUUID(), sender: { id: 'u-boss' }, text };
  return event('message.received', { ...message, mentioned: false, sentAt: AT }, envelope);
}

export function made(commitmentId, data = {}, envelope = {}) {
  const usual = { description: 'call Sam', owner: person('boss'), dueAt: LATER, address };
  return event(
    'commitment.made',
    { commitmentId, sourceEventId: 's', ...usual, ...data },
    envelope,
  );
}

export function queued(id, data = {}, envelope = {}) {
  const usual = { address, recipient: person('boss'), kind: 'reply', pace: 'now', text: 'Noted.' };
  return event('message.queued', { ...usual, ...data }, { id, ...envelope });
}

export const send = {
  withdrawn: (messageId) => event('message.withdrawn', { messageId }),
  held: (messageId) => event('message.held', { messageId, until: LATER, reason: 'quiet_hours' }),
  released: (messageId, merged = [], text = undefined) =>
    event('message.released', { messageId, merged, text }),
  attempted: (messageId, attempt = 1) =>
    event('send.attempted', { messageId, attempt, deadline: LATER }),
  failed: (messageId, attempt = 1) =>
    event('send.failed', { messageId, attempt, reason: '503', retryAt: LATER, insisted: false }),
  unknown: (messageId, attempt = 1) =>
    event('send.unknown', { messageId, attempt, reason: 'timed out', retryAt: LATER }),
  confirmed: (messageId, attempt = 1) =>
    event('send.confirmed', { messageId, attempt, receiptId: 'r-1' }),
  abandoned: (messageId) => event('send.abandoned', { messageId, reason: '410' }),
};
