import { randomUUID } from 'node:crypto';
import {
  CATALOGUE,
  EmployeeConfig,
  following,
  parseEvent,
  policyOf,
  toInstant,
  type Cause,
  type Emit,
  type EventData,
  type LogEvent,
  type ModelConfig,
  type Party,
} from '@onduty/events';
import { receivedEvent, traceIdFrom } from '@onduty/intake';
import { emptyShard, foldCommit, isHired, type Employee, type Received } from '@onduty/state';
import { EMPLOYEE, scheduleOf, type Situation, type Suite, type Team } from './suite.js';

const ID = 'eval';
const GROUP = 'team:room';
const BETWEEN_LINES_MS = 60_000;

/** A fresh employee to which the situation has just happened, with its message still undecided. */
export function stage(
  suite: Suite,
  situation: Situation,
  model: ModelConfig,
): { state: Employee; message: Received } {
  const { earlier, commitments, where } = situation;
  const party = partyOf(suite.team, situation);
  const history = new History(suite.now - (earlier.length + 1) * BETWEEN_LINES_MS);

  history.hire(configOf(suite.team, model));
  for (const { description, due } of commitments) {
    const schedule = scheduleOf(suite, due);
    if (!schedule) throw new Error(`"${due}" is not a time that lies ahead`);
    const commitmentId = randomUUID();
    const dueAt = toInstant(schedule.dueAt);
    history.record('commitment.made', {
      commitmentId,
      kind: 'reminder',
      description,
      owner: party.recipient,
      address: party.address,
      dueAt,
      recurrence: schedule.recurrence,
      sourceEventId: randomUUID(),
    });
    history.record('timer.set', { subjectId: commitmentId, purpose: 'due', dueAt });
  }

  for (const { from, text } of earlier) {
    history.now += BETWEEN_LINES_MS;
    if (from === EMPLOYEE) history.say(party, text);
    else history.hear(party, from, text, false);
  }
  history.letPass();

  history.now = suite.now;
  const message = history.hear(party, party.recipient.person, situation.message, where === 'group');
  return { state: history.state, message };
}

function partyOf(team: Team, { from = team.manager, where }: Situation): Party {
  const { name, language = 'en' } = team.people[from] ?? {};
  const group = where !== 'direct';
  return {
    recipient: { person: from, name, language, zone: team.timezone },
    address: { channel: 'webhook', conversation: group ? GROUP : from, group },
  };
}

/** Nothing is ever sent or run, so the channel and the runners are only there to be named. */
function configOf({ instructions, people, executors, ...team }: Team, model: ModelConfig) {
  const listed = Object.entries(people).map(
    ([key, person]) => [key, { ...person, aliases: [], channels: { webhook: key } }] as const,
  );
  const runner = { kind: 'command', command: ['unused'] };
  const runnable = Object.entries(executors).map(
    ([key, one]) => [key, { ...one, runner }] as const,
  );
  return EmployeeConfig.parse({
    ...team,
    model,
    people: Object.fromEntries(listed),
    executors: Object.fromEntries(runnable),
    files: instructions ? { 'AGENTS.md': instructions } : {},
    channels: { webhook: { url: 'unused', secret: 'unused' } },
    inbox: { settleMs: 0, listen: [{ conversation: GROUP }] },
    outbox: { quietHours: false, minGapMs: 0, maxPerDay: 1, urgent: [] },
    // A turn that a budget kept from the model would pass for one that the rules had settled.
    budgets: { turn: {}, task: {}, day: {} },
  });
}

/** The events that a running employee would have logged, folded as they are made. */
class History {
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

  hear({ address }: Party, from: string, text: string, mentioned: boolean): Received {
    const { channel, ...place } = address;
    const message = { ...place, id: randomUUID(), sender: { id: from }, text, mentioned };
    const arrival = { channel, message, traceId: this.cause.traceId };
    const event = receivedEvent(this.state, arrival, { now: this.now, newId: randomUUID });
    this.fold(event);
    this.undecided.push(event.id);
    return event;
  }

  /** As a model's reply to what came before, so that the answer to a question is for the model. */
  say({ address, recipient }: Party, text: string): void {
    const actions = [{ type: 'SEND_MESSAGE', content: text } as const];
    this.decide({ by: 'model', decision: 'REPLY', actions, turn: { address, speaker: recipient } });
    const manner = { kind: 'reply', pace: 'now' } as const;
    const { id: messageId } = this.record('message.queued', {
      address,
      recipient,
      text,
      ...manner,
    });
    this.record('message.released', { messageId, merged: [] });
    this.record('send.attempted', { messageId, attempt: 1, deadline: toInstant(this.now) });
    this.record('send.confirmed', { messageId, attempt: 1 });
  }

  letPass(): void {
    this.decide({ by: 'rules', decision: 'IGNORE', actions: [] });
  }

  private decide(decision: Omit<EventData<'decision.made'>, 'inputs' | 'intent' | 'reason'>): void {
    const inputs = this.undecided.splice(0);
    if (inputs.length === 0) return;
    const made = this.record('decision.made', { ...decision, inputs, intent: 'other', reason: '' });
    const verdict = { outcome: 'allowed', rule: 'same-conversation', policyVersion: 1 } as const;
    this.record('verdict.reached', { decisionId: made.id, ...verdict });
  }

  private fold(event: LogEvent): void {
    const position = { sequence: this.shard.sequence + 1, writer: CATALOGUE[event.type].writer };
    const events = [parseEvent(event)];
    const commit = { id: event.id, epoch: 0, events, unreadable: [], ignored: [] };
    for (const { halted } of foldCommit(this.shard, position, commit)) {
      if (halted) throw new Error(halted);
    }
  }
}
