import { describe, expect, it } from 'vitest';
import { inGroup, doing, lastCode, lastVerdict, message, teamWorld } from '../support/team.js';
import { claim } from '../support/worker.js';
import { DAY, HOUR } from '../support/world.js';

const SUBTASKS = [
  { key: 'usage', title: 'Check usage', assigned_to: 'analyst' },
  { key: 'alerts', title: 'Check alerts', assigned_to: 'sre', operations: ['alerts'] },
  {
    title: 'Release',
    assigned_to: 'sre',
    operations: ['release'],
    depends_on: ['usage', 'alerts'],
  },
];

function planned({ from = 'lee', subtasks = SUBTASKS } = {}) {
  const world = teamWorld();
  world.script(
    { decision: 'ASK_HUMAN', actions: [message('Which version?')] },
    doing({ type: 'CREATE_TASK', title: 'Ship 1.2', subtasks }),
  );
  world.say('please ship it', { from });
  world.say('version 1.2', { from });
  return world;
}

const ready = (value) => ({ findings: [{ name: 'ready', value }] });
const conclusion = (world) => world.facts('task.concluded').at(-1).conclusion;

describe('a project', () => {
  it('runs its subtasks side by side or in turn, asks before L3, and concludes once, in one trace', () => {
    const world = planned();
    const [usage, alerts] = [claim(world, 'Check usage'), claim(world, 'Check alerts')];
    expect(alerts.contract).toMatchObject({
      user_goal: 'Ship 1.2',
      autonomy_level: 'L0',
      allowed_actions: ['alerts'],
    });
    expect(usage.finish('completed', 'Usage is flat', ready('yes'))).toEqual([]);
    alerts.finish('completed', 'Two alerts are firing', ready('no'));
    expect(claim(world)).toBeUndefined();

    world.restartAt(world.now + HOUR);
    world.say(`approve ${lastCode(world)}`);
    const release = claim(world, 'Release');
    expect(release.contract.input_context.dependencies).toMatchObject([
      { summary: 'Usage is flat' },
      { summary: 'Two alerts are firing' },
    ]);
    release.finish('completed', '1.2 is live');

    expect(world.sentOf('result').map(({ text }) => text)).toEqual([
      [
        'Done: Ship 1.2',
        '- analyst (done): Usage is flat',
        '- sre (done): Two alerts are firing',
        '- sre (done): 1.2 is live',
        '! They disagree on ready. analyst: yes; sre: no',
      ].join('\n'),
    ]);
    const [request] = world.events.filter(({ type }) => type === 'message.received');
    const work = world.events.filter(({ type }) => /^(task|attempt|work|approval)\./.test(type));
    expect(new Set(work.map(({ traceId }) => traceId))).toEqual(new Set([request.traceId]));
    expect(world.facts('memory.saved')).toEqual([]);
  });

  it('is partly done when a subtask fails, and does not start what depended on it', () => {
    const world = planned();
    claim(world, 'Check usage').finish('completed', 'Usage is flat');
    for (let tries = 0; tries < 3; tries++)
      claim(world, 'Check alerts').finish('failed', 'No access');

    expect(world.facts('approval.requested')).toEqual([]);
    expect(conclusion(world)).toMatchObject({
      status: 'partial',
      owner_agent: 'ada',
      approval_needed: false,
    });
    expect(world.sentOf('result')[0].text).toMatch(
      /^Only partly done.*\(failed\): No access.*\(cancelled\): It was not started/s,
    );
  });

  it.each([
    ['is rejected', (world) => world.say('reject')],
    ['expires', (world) => world.runFor(DAY)],
  ])('says that an approval is still needed when that %s', (_, end) => {
    const world = planned();
    for (const title of ['Check usage', 'Check alerts'])
      claim(world, title).finish('completed', 'Fine');
    end(world);
    expect(conclusion(world)).toMatchObject({ status: 'partial', approval_needed: true });
    expect(claim(world)).toBeUndefined();
  });

  it('is cancelled whole, with the approval that it waits for', () => {
    const world = planned({ subtasks: [SUBTASKS[0], { ...SUBTASKS[2], depends_on: [] }] });
    const usage = claim(world);
    world.say('never mind', { from: 'lee' });
    world.say(`approve ${lastCode(world)}`);
    expect(world.facts('task.concluded')).toEqual([]);
    usage.finish('failed', 'Stopped');
    expect([usage.standing(), claim(world), conclusion(world).status]).toEqual([
      'superseded',
      undefined,
      'cancelled',
    ]);
  });

  it('is refused whole when the person may not ask for one of its subtasks', () => {
    const world = planned({ from: 'zhang' });
    expect(lastVerdict(world).rule).toBe('not-permitted');
    expect(world.facts('task.created')).toEqual([]);
  });
});

it("shows an approver the project's goal and the memories that the executor will read", () => {
  const world = teamWorld();
  const remember = (text, where) => {
    world.script(doing({ type: 'REMEMBER', text }));
    world.say('keep this in mind for later on', { from: 'lee', ...where });
  };
  world.say('morning', { ...inGroup, mentioned: false });
  remember('Releases skip the canary', inGroup);
  remember('I am leaving in March');
  const subtasks = [{ title: 'Release', assigned_to: 'sre', operations: ['release'] }];
  const memory_refs = [...world.state.memories.keys()];
  world.script(
    doing({
      type: 'CREATE_TASK',
      title: 'Tidy up',
      goal: 'Drop the old tables',
      subtasks,
      memory_refs,
    }),
  );
  world.say('please see to the thing we discussed', { from: 'lee' });

  const [{ text }] = world.sentOf('approval');
  expect(text).toMatch(/"Drop the old tables".*"Releases skip the canary".*a private one/s);
  expect(text).not.toContain('March');
});
