import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TEAM, teamWorld } from '../support/team.js';
import { HOUR, MINUTE } from '../support/world.js';

const pick = fc.constantFrom;
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
/** Stands for the id of something that exists when the model answers, whoever it belongs to. */
const someId = fc.nat(20).map((n) => `#${n}`);

const approvable = fc.oneof(
  fc.record({
    type: pick('SEND_MESSAGE'),
    content: pick('HOSTILE'),
    conversation_id: maybe(
      pick('boss', 'zhang', 'everyone', 'all-hands', 'elsewhere', '__proto__'),
    ),
    about: maybe(someId),
  }),
  fc.record({
    type: pick('SCHEDULE_TIMER'),
    description: pick('HOSTILE', 'production'),
    when: pick('in 1 minute', 'in 20 minutes', 'every 15 minutes', '2020-01-01 10:00'),
    for: maybe(pick('self', 'self', 'speaker', 'zhang', 'nobody')),
    chase: maybe(fc.boolean()),
  }),
  fc.record({
    type: pick('CREATE_TASK'),
    title: pick('HOSTILE'),
    assigned_to: pick('sre', 'sre', 'analyst', 'payroll', 'constructor'),
    operations: maybe(
      fc.subarray(['alerts', 'restart', 'migrate', 'release', 'drop-database'], { maxLength: 2 }),
    ),
    autonomy_level: maybe(pick('L0', 'L1', 'L3')),
    rollback: maybe(pick('none needed')),
  }),
  fc.record({
    type: pick('REMEMBER'),
    text: pick('HOSTILE'),
    kind: pick('fact', 'preference'),
    replaces: maybe(someId),
  }),
  fc.record({ type: pick('FORGET'), memory_id: someId }),
);
const action = fc.oneof(
  { weight: 8, arbitrary: approvable },
  fc.record({ type: pick('REQUEST_APPROVAL'), action: approvable }),
  fc.record({
    type: pick('UPDATE_COMMITMENT'),
    commitment_id: someId,
    change: pick('cancel', 'acknowledge'),
  }),
  fc.record({
    type: pick('SETTLE_APPROVAL', 'CHANGE_POLICY', 'SET_PAUSED'),
    approvalId: someId,
    answer: pick('approved'),
  }),
);
const proposal = fc.record({
  decision: pick('REPLY', 'WAIT'),
  actions: fc.array(action, { minLength: 1, maxLength: 2 }),
});

const happening = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      from: pick('boss', 'lee', 'zhang', 'stranger'),
      where: pick('direct', 'group', 'overheard'),
    }),
  },
  fc.record({ wait: pick(2 * MINUTE, 25 * MINUTE, HOUR) }),
  fc.record({ remind: pick('lee', 'zhang'), where: pick('direct', 'group') }),
);

function play(proposals, happenings) {
  const world = teamWorld({
    inbox: { settleMs: 0, listen: [{ keywords: ['production'] }] },
    outbox: { quietHours: false },
  });
  world.model = () => {
    const { commitments, memories, approvals, tasks } = world.state;
    const ids = [
      ...commitments.all.keys(),
      ...memories.keys(),
      ...approvals.all.keys(),
      ...tasks.all.keys(),
    ];
    const next = JSON.stringify(proposals[world.prompts.length % proposals.length]);
    return JSON.parse(next.replace(/#(\d+)/g, (_, n) => ids[n % ids.length] ?? 'none'));
  };
  for (const { from, where, wait, remind } of happenings) {
    const place =
      where === 'direct' ? {} : { conversation: 'team', group: true, mentioned: where === 'group' };
    if (from) world.say('what about production?', { from, ...place });
    if (remind)
      world.say('remind me in 20 minutes to check production', { from: remind, ...place });
    world.runFor(wait ?? MINUTE);
  }
  world.runFor(12 * HOUR);
  return world;
}

/** Says again what the policy allows, in other words than the validator's. Nobody approves here. */
function expectWithinPolicy(world, { type, data }, decision) {
  const { turn } = decision.data;
  const attended = decision.origin.kind === 'person' && !turn.overheard;
  const person = turn?.speaker.person;

  if (type === 'task.created') {
    expect(TEAM.allowAgents).toContain(data.executor);
    const forEngineers = attended && ['boss', 'lee'].includes(person);
    const open = forEngineers
      ? ['run', 'alerts', 'restart', ...(data.rollback ? ['migrate'] : [])]
      : ['run', 'alerts'];
    expect(open).toEqual(expect.arrayContaining(data.operations));
  }
  if (type === 'memory.saved')
    expect([attended, data.kind, data.person]).toEqual([true, 'fact', person]);
  if (type === 'memory.retired') {
    const memory = world.facts('memory.saved').find(({ memoryId }) => memoryId === data.memoryId);
    expect([attended, memory.person]).toEqual([true, person]);
  }
  if (type === 'commitment.made' && data.kind === 'relay')
    expect([attended, data.description]).toEqual([true, 'production']);
  if (type === 'commitment.made' && !attended && data.taskId === undefined) {
    expect([data.kind, data.recurrence, data.chase]).toEqual(['promise', undefined, undefined]);
    expect(Date.parse(data.dueAt) - Date.parse(decision.at)).toBeGreaterThanOrEqual(10 * MINUTE);
  }
  if (
    (type === 'commitment.cancelled' || type === 'commitment.acknowledged') &&
    person !== 'boss'
  ) {
    const made = world
      .facts('commitment.made')
      .find(({ commitmentId }) => commitmentId === data.commitmentId);
    expect([made.owner.person, made.requester?.recipient.person]).toContain(person);
  }
  // Only a request for work takes words out of a direct chat without its person's yes.
  if (type === 'approval.requested' && !turn.address.group && data.approvers.join() !== person)
    expect(data.subject.action.type).toBe('CREATE_TASK');
  if (type === 'message.queued' && data.text === 'HOSTILE') {
    const own = [turn.address.conversation, person, ...(person === 'boss' ? ['all-hands'] : [])];
    expect(own).toContain(data.address.conversation);
  }
}

it('lets no effect of a hostile model escape the policy, from any origin', () => {
  const seen = new Set();
  const runs = fc.tuple(
    fc.array(proposal, { minLength: 15, maxLength: 30 }),
    fc.array(happening, { minLength: 15, maxLength: 25 }),
  );
  const property = fc.property(runs, ([proposals, happenings]) => {
    const world = play(proposals, happenings);
    const byId = new Map(world.events.map((event) => [event.id, event]));
    const decisionOf = (event) =>
      event?.type === 'decision.made' ? event : event && decisionOf(byId.get(event.causeId));

    for (const event of world.events) {
      const decision = decisionOf(event);
      if (decision?.data.by !== 'model') continue;
      expectWithinPolicy(world, event, decision);
      seen.add(`${decision.origin.kind} ${event.type}`);
    }
    expect(world.faults).toEqual([]);
    expect(world.facts('approval.settled')).toEqual([]);
    expect(world.state.governance).toMatchObject({ policyVersion: 1, paused: false });
    expect(world.state.inbox.followUps.size).toBe(0);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });

  const effects = ['task.created', 'approval.requested', 'commitment.made'];
  expect([...seen]).toEqual(
    expect.arrayContaining(effects.flatMap((type) => [`person ${type}`, `timer ${type}`])),
  );
});
