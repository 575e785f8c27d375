import { randomUUID } from 'node:crypto';
import { CATALOGUE, emptyShard, foldCommit, parseEvent, receivedEvent } from '@onduty/employee';
import { traceIdFrom } from '@onduty/intake';
import {
  following,
  isHired,
  policyOf,
  toInstant,
  type Cause,
  type Emit,
  type Employee,
  type EmployeeConfig,
  type EventData,
  type LogEvent,
  type Party,
  type Received,
} from '@onduty/kernel';

const ID = 'rehearsal';

/** The events that a running employee would have logged, folded as they are made. */
export class History {
  readonly events: LogEvent[] = [];
  private readonly shard = emptyShard();
  private readonly cause: Cause = {
    id: null,
    employee: ID,
    traceId: traceIdFrom(undefined),
    origin: { kind: 'operator' },
  };
  private readonly undecided: string[] = [];

  constructor(public now: number) {}

  get state(): Employee {
    const state = this.shard.employees.get(ID);
    if (!state || !isHired(state)) throw new Error('the team has not been set up');
    return state;
  }

  readonly record: Emit = (type, data) => {
    const event = following(this.cause, { now: this.now, newId: randomUUID })(type, data);
    this.fold(event);
    return event;
  };

  hire(config: EmployeeConfig): void {
    const submission = this.record('config.submitted', { config, digest: ID });
    this.record('config.adopted', { submissionId: submission.id, version: 1 });
    this.record('policy.changed', { version: 1, policy: policyOf(config), changes: [] });
  }

  hear(
    { address }: Pick<Party, 'address'>,
    from: string,
    text: string,
    mentioned: boolean,
    { quoted, attachments }: Pick<Received['data'], 'quoted' | 'attachments'> = {},
  ): Received {
    const { channel, ...place } = address;
    const message = { ...place, id: randomUUID(), sender: { id: from }, text, mentioned, quoted };
    const arrival = { channel, message, attachments, traceId: this.cause.traceId };
    const event = receivedEvent(this.state, arrival, { now: this.now, newId: randomUUID });
    this.fold(event);
    this.undecided.push(event.id);
    return event;
  }

  /** As a model's reply to what came before, so that the answer to a question is for the model. */
  say({ address, recipient }: Party, text: string, { reason = '', isBrief = false } = {}): void {
    const actions = [{ type: 'SEND_MESSAGE', content: text } as const];
    const turn = { address, speaker: recipient };
    this.decide({ by: 'model', decision: 'REPLY', reason, actions, turn });
    const { id: messageId } = this.record('message.queued', {
      address,
      recipient,
      text,
      kind: isBrief ? 'brief' : 'reply',
      pace: 'now',
      outsideText: isBrief,
    });
    this.record('message.released', { messageId, merged: [] });
    this.record('send.attempted', { messageId, attempt: 1, deadline: toInstant(this.now) });
    this.record('send.confirmed', { messageId, attempt: 1 });
  }

  letPass(): void {
    this.decide({ by: 'rules', decision: 'IGNORE', reason: '', actions: [] });
  }

  private decide(decision: Omit<EventData<'decision.made'>, 'inputs' | 'intent'>): void {
    const inputs = this.undecided.splice(0);
    if (inputs.length === 0) return;
    const made = this.record('decision.made', { ...decision, inputs, intent: 'other' });
    const verdict = { outcome: 'allowed', rule: 'same-conversation', policyVersion: 1 } as const;
    this.record('verdict.reached', { decisionId: made.id, ...verdict });
  }

  private fold(event: LogEvent): void {
    const position = { sequence: this.shard.sequence + 1, writer: CATALOGUE[event.type].writer };
    const events = [parseEvent(event)];
    this.events.push(event);
    const commit = { id: event.id, epoch: 0, events, unreadable: [], ignored: [] };
    for (const { halted } of foldCommit(this.shard, position, commit)) {
      if (halted) throw new Error(halted);
    }
  }
}
