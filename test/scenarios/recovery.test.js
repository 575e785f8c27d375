import { hash } from 'node:crypto';
import { previewRelease, standingEvent } from '@onduty/archive';
import { receivedMessage } from '@onduty/history';
import { following } from '@onduty/kernel';
import { approvedSkills } from '@onduty/skills';
import { describe, expect, it } from 'vitest';
import { rehearse } from '../../libs/archive/src/forget.ts';
import { withHistory } from '../support/history.js';
import { busyDay, collect, commitsOf, LEES_WORDS, textOf } from '../support/recovery.js';
import { brief, change, cron, feed, history, routineWorld } from '../support/routines.js';
import { doing, inGroup, lastCode, replying, TEAM, teamWorld } from '../support/team.js';
import { claim } from '../support/worker.js';
import { DAY, HOUR, lookUp, MINUTE } from '../support/world.js';

function asked(text, options) {
  const world = teamWorld({ model: undefined });
  world.say(text, options);
  return world;
}

/** Returns the preview, as the operator would have seen it. */
function restoreAndRelease(world, after = HOUR) {
  world.now += after;
  world.commit('api', [standingEvent('employee.restored', 'ada', world.now)]);
  const preview = previewRelease(world.state, world.now);
  world.commit('api', [standingEvent('employee.released', 'ada', world.now)]);
  world.restartAt(world.now);
  return preview;
}

const statuses = (world) => [...world.state.tasks.all.values()].map(({ status }) => status);

describe('after a restore', () => {
  it.each([
    ['was running', claim],
    ['had not begun', () => {}],
    ['was blocked', (world) => claim(world).finish('blocked', 'Both nodes?')],
  ])('a write that %s is unknown, and runs only when its person says so', (_, prepare) => {
    const world = asked('@sre restart the cache');
    prepare(world);
    expect(restoreAndRelease(world).unknownTasks).toMatchObject([{ title: 'restart the cache' }]);
    expect([statuses(world), claim(world)]).toEqual([['need_confirmation'], undefined]);
    expect(world.sent.at(-1).text).toContain('restored from a backup');

    world.say('retry');
    expect(claim(world).finish('completed', 'Restarted')[0]).toMatch(/^Done/);
  });

  it.each(['loop', 'coordinator'])('a write that waited for the %s is unknown', (service) => {
    const world = teamWorld({ model: undefined });
    world.down.add(service);
    world.say('@sre restart the cache');
    restoreAndRelease(world);
    expect([statuses(world), claim(world)]).toEqual([['need_confirmation'], undefined]);
    world.say('retry');
    expect(claim(world).finish('completed', 'Restarted')[0]).toMatch(/^Done/);
    world.say('@sre restart the queue');
    expect(claim(world)).toBeDefined();
  });

  it('a write whose approval was open is unknown once it is approved', () => {
    const world = asked('@sre release 1.2');
    restoreAndRelease(world);
    world.say('approve');
    expect([statuses(world), claim(world)]).toEqual([['need_confirmation'], undefined]);
  });

  it("a routine's write that was asked for is unknown", () => {
    const schedule = cron('0 9 * * *');
    const work = { executor: 'sre', goal: 'Restart the cache', operations: ['restart'] };
    const routineGrants = { restart: { routine: 'nightly', work, schedule } };
    const { world } = routineWorld(
      { nightly: { kind: 'task', schedule, work } },
      { routineGrants },
    );
    world.down.add('routines');
    change(world, 'nightly', { kind: 'run' }, 'boss');
    restoreAndRelease(world);
    expect([statuses(world), claim(world)]).toEqual([['need_confirmation'], undefined]);
  });

  it('an approved release needs another approval', () => {
    const world = asked('@sre release 1.2');
    world.say('approve');
    restoreAndRelease(world);
    world.say('retry');
    expect([claim(world), world.state.approvals.pending.size]).toEqual([undefined, 1]);
    expect(world.sentOf('approval').at(-1).text).toContain('may have taken effect');
    world.say('approve');
    expect(claim(world)).toBeDefined();
  });

  it('a write whose result is in the log is done', () => {
    const world = asked('@sre restart the cache');
    const worker = claim(world);
    world.down.add('coordinator');
    worker.finish('completed', 'Restarted');
    const { unknownTasks } = restoreAndRelease(world);
    expect([statuses(world), unknownTasks]).toEqual([['completed'], []]);
  });

  it('a write that was unknown already is not asked about twice', () => {
    const world = asked('@sre restart the cache');
    claim(world);
    world.runFor(MINUTE);
    const sent = world.sent.length;
    restoreAndRelease(world, 0);
    expect([statuses(world), world.sent.length]).toEqual([['need_confirmation'], sent]);
  });

  it('a task that only reads runs again', () => {
    const world = asked('@analyst find A');
    claim(world);
    expect(restoreAndRelease(world).repeatedTasks).toMatchObject([{ title: 'find A' }]);
    world.runFor(MINUTE);
    expect(claim(world).contract.input_context.attempt).toBe(2);
  });

  it('the preview has what is unsent, overdue, open and undecided', () => {
    const world = asked('remind me in 10 minutes to stretch');
    world.say('remind me tomorrow at 3pm to rest');
    world.down.add('outbox');
    world.say('@sre release 1.2');
    world.post('hello');
    const preview = restoreAndRelease(world);
    expect(preview).toMatchObject({ approvals: [{ approvers: ['boss'] }], undecided: 1 });
    expect(preview.messages.map(({ text }) => text).join()).toContain('release 1.2');
    expect(preview.timers.filter(({ purpose }) => purpose === 'due')).toMatchObject([
      { about: 'stretch' },
    ]);
  });

  it('the preview has the routines that go on, skip and look again', () => {
    const { world, web } = routineWorld({
      slow: brief({ slow: feed('slow') }, { schedule: cron('0 20 * * *') }),
      morning: brief({ blog: feed('blog') }),
      news: { kind: 'watch', source: feed('news') },
    });
    web.faults.set('slow', 'hang');
    change(world, 'slow', { kind: 'run' }, 'boss');
    expect(restoreAndRelease(world, 2 * HOUR).routines).toEqual({
      running: ['slow'],
      skipped: ['morning'],
      polled: ['news'],
    });
    expect(history(world, 'morning')).toEqual(['skipped: restored']);
  });
});

async function forgetting({ world, objects = [] }, target) {
  const { outcome, after, copy } = await rehearse(() => [...objects, ...commitsOf(world)], target);
  const items = await collect(copy());
  return { outcome, items, text: textOf(items), state: after.employees[0] };
}

function listAs(world, key, webhook) {
  const people = { ...TEAM.people, [key]: { aliases: [], channels: { webhook } } };
  world.configure({ ...TEAM, model: undefined, people });
  world.say(`approve ${lastCode(world)}`);
}

describe('forgetting a person', () => {
  it('reaches a reminder that they reworded or brought back, and their words about a trip', async () => {
    const world = teamWorld({ model: undefined });
    const said = [
      'remind me tomorrow at 3pm to buy zolpidem',
      'rename it to feed the okapi',
      'cancel it',
      'undo',
      'I am in Lisbon this week',
      'cancel all my reminders',
    ];
    for (const text of said) world.say(text, { from: 'lee' });
    const stored = ['commitment.reworded', 'commitment.restored', 'zone.changed'].map((type) =>
      JSON.stringify(world.facts(type)),
    );
    expect(stored.map((json) => /okapi|Lisbon/.exec(json)?.[0])).toEqual([
      'okapi',
      'okapi',
      'Lisbon',
    ]);

    const { text } = await forgetting({ world }, { person: 'lee' });
    expect(text.match(/zolpidem|okapi|in Lisbon/g)).toBeNull();
  });

  it("reaches what others' look-ups and a group's summary had of their words", async () => {
    const talk = brief({ talk: { kind: 'chat' } }, { to: 'boss' });
    const world = withHistory(routineWorld({ talk }, { model: TEAM.model }).world);
    const said = { okapi: 'an okapi\nbit my hand', narwhal: '<b>narwhal</b>', quokka: 'quokka' };
    for (const [query, text] of Object.entries(said)) {
      world.say(text, { ...inGroup, from: 'lee', mentioned: false });
      world.script(lookUp('search_history', { query }), replying('Yes.'));
      world.say('did anybody mention an animal?', { ...inGroup, quoted: { text } });
    }
    world.runFor(2 * HOUR);
    const { items } = await forgetting({ world }, { person: 'lee' });

    const events = items.flatMap(({ payload }) => JSON.parse(payload).events);
    const ofType = (type) => events.filter((event) => event.type === type);
    expect(ofType('lookup.finished').map(({ data }) => data.result)).toEqual(
      Array(3).fill('[erased]'),
    );
    expect(JSON.stringify(world.facts('source.read'))).toContain('bit my hand');
    expect(textOf(items)).not.toMatch(/bit my hand|<b>narwhal/);
    const kept = ofType('message.received').flatMap((event) => receivedMessage(event) ?? []);
    expect(kept.map(({ scope }) => scope.person)).toEqual(['boss', 'boss', 'boss']);
  });

  it.each(['lee', 'webhook:lee'])('erases the words of %s wherever they went', async (person) => {
    const day = busyDay();
    const before = textOf([...day.objects, ...commitsOf(day.world)]);
    expect(LEES_WORDS.filter((word) => !before.includes(word))).toEqual([]);
    expect(JSON.stringify(day.world.prompts)).toContain('痛风');

    const { text, state, outcome } = await forgetting(day, { person });
    expect(LEES_WORDS.filter((word) => text.includes(word))).toEqual([]);
    expect([state.config, outcome.blanked.length]).toEqual([day.world.state.config, 1]);
    for (const kept of [
      'walrus',
      'Found A',
      'Lee wrote: [erased]',
      'tomorrow at 3pm to call Sam',
    ]) {
      expect(text).toContain(kept);
    }
  });

  it.each([
    ['lee', 'its author', 0],
    ['boss', 'who only approved it', 1],
  ])("of a skill's people, %s, %s, leaves %i", async (person, _, left) => {
    const world = teamWorld();
    const skill = {
      type: 'SAVE_SKILL',
      name: 'axolotl',
      description: 'When the tapir is hungry',
      instructions: 'Give it the persimmon that is in the drawer',
      keywords: ['capybara'],
    };
    world.script(doing(skill));
    world.say('from now on, when anybody says lunch, feed it', { ...inGroup, from: 'lee' });
    world.say(`approve ${lastCode(world)}`);
    world.script(lookUp('load_skill', { name: 'axolotl' }), replying('Fine.'));
    world.say('lunch', { from: 'zhang' });
    world.say('skills', { from: 'zhang' });

    const { text, state } = await forgetting({ world }, { person });
    expect(approvedSkills(state)).toHaveLength(left);
    expect(new Set(text.match(/axolotl|tapir|persimmon|capybara/g)).size).toBe(4 * left);
  });

  it("erases one answer from a digest, also a short one, and leaves the others'", async () => {
    const world = asked("collect everybody's stand-up by 11", inGroup);
    world.say('answer: I fed the capybara today', { from: 'zhang' });
    world.say('answer: tapir', { from: 'lee' });
    const { text } = await forgetting({ world }, { person: 'lee' });
    expect(world.sentTo('team').at(-1)).toContain('tapir');
    expect(text).not.toContain('tapir');
    expect(text).toMatch(/Digest: stand-up[^"]*capybara/);
  });

  it("erases a person's condition, and their message from what a colleague was sent", async () => {
    const world = teamWorld();
    world.say('remind me at 4pm if the tapir is still hungry', { from: 'lee' });
    world.say('tell 张三 that the axolotl has moved', { from: 'lee' });
    expect(world.sent.map(({ text }) => text).join()).toMatch(/tapir.*axolotl/s);
    expect((await forgetting({ world }, { person: 'lee' })).text).not.toMatch(/tapir|axolotl/);
  });

  it('leaves a log on which the employee goes on, and which has nothing more to erase', async () => {
    const { world, objects } = busyDay();
    const { items } = await forgetting({ world, objects }, { person: 'lee' });
    expect((await rehearse(() => items, { person: 'lee' })).outcome).toMatchObject({
      events: 0,
      objects: 0,
    });

    world.log = items
      .filter(({ kind }) => kind === 'commit')
      .map((commit, index) => ({ ...commit, sequence: index + 1 }));
    world.restartAt(world.now);
    expect(world.runFor(2 * DAY).join()).toContain('Reminder: call Sam');
  });

  it('finds what they wrote before they were listed', async () => {
    const world = teamWorld({ model: undefined });
    world.say('remind me tomorrow at 3pm to buy zolpidem', { from: 'u-77' });
    const kim = { aliases: [], channels: { webhook: 'u-77' } };
    world.configure({ ...TEAM, model: undefined, people: { ...TEAM.people, kim } });
    world.say('approve');
    expect(textOf(commitsOf(world))).toContain('buy zolpidem');
    expect((await forgetting({ world }, { person: 'kim' })).text).not.toContain('zolpidem');
  });

  it("spares another's reminder in the same words, and a task that they only approved", async () => {
    const world = asked('remind me tomorrow at 3pm to call Sam');
    world.say('remind me tomorrow at 3pm to call Sam', { from: 'lee' });
    world.say('@sre release 1.2', { from: 'lee' });
    world.say('approve');
    const { state } = await forgetting({ world }, { person: 'boss' });
    const reminders = [...state.commitments.all.values()].filter(({ kind }) => kind === 'reminder');
    expect(reminders.map(({ description }) => description)).toEqual(['[erased]', 'call Sam']);
    expect([...state.tasks.open]).toMatchObject([{ goal: 'release 1.2' }]);
  });

  it('erases the result of their task, although another approved it', async () => {
    const world = asked('@sre release 1.2', { from: 'lee' });
    world.say('approve');
    claim(world).finish('completed', 'Released to the okapi');
    expect((await forgetting({ world }, { person: 'lee' })).text).not.toContain('okapi');
  });

  it.each(['@sre restart the cache', '@sre release 1.2'])('is held up by "%s"', async (request) => {
    const world = asked(request, { from: 'lee' });
    expect((await forgetting({ world }, { person: 'lee' })).outcome.inTheWay).toHaveLength(1);
  });

  it('is held up by a request that has no verdict yet', async () => {
    const world = teamWorld({ model: undefined });
    world.down.add('coordinator');
    world.say('@sre restart the cache', { from: 'lee' });
    const { inTheWay } = (await forgetting({ world }, { person: 'lee' })).outcome;
    expect(inTheWay).toEqual([expect.stringContaining('undecided request')]);
  });

  it("is held up by their word to another's task, and not by an older erasure", async () => {
    const world = asked('@sre restart the [erased] cache', { from: 'lee' });
    const [{ taskId }] = world.state.tasks.open;
    const inTheWay = async () => (await forgetting({ world }, { person: 'boss' })).outcome.inTheWay;
    expect(await inTheWay()).toEqual([]);
    const steer = { kind: 'steer', words: 'Leave the second node alone' };
    world.request('boss', { type: 'UPDATE_TASK', taskId, change: steer });
    expect(await inTheWay()).toEqual([`task ${taskId} of ada`]);
  });

  it('finds an id that they had before the one that is named', async () => {
    const world = teamWorld({ model: undefined });
    world.say('remind me tomorrow at 3pm to buy zolpidem', { from: 'u-77' });
    for (const webhook of ['u-77', 'u-78']) listAs(world, 'kim', webhook);
    expect((await forgetting({ world }, { person: 'webhook:u-78' })).text).not.toContain(
      'zolpidem',
    );
  });

  it('refuses an id that two people have had', async () => {
    const world = teamWorld({ model: undefined });
    for (const key of ['kim', 'sam']) listAs(world, key, 'u-77');
    await expect(forgetting({ world }, { person: 'webhook:u-77' })).rejects.toThrow('kim and sam');
  });

  it('follows their task to an employee who knows them by another name', async () => {
    const world = asked('@analyst find A', { from: 'lee' });
    const [{ cause }] = world.state.tasks.open;
    const grant = { level: 'L0', writes: false, depth: 1 };
    const origin = { kind: 'delegation', employee: 'ada', person: 'li', ...grant };
    const emit = following({ ...cause, id: null, employee: 'bob', origin }, world.tick);
    const heard = { taskId: 'child', attempt: 1, progress: 'okapi', spent: world.cost };
    world.commit('workers', [emit('work.heard', heard)]);
    expect((await forgetting({ world }, { person: 'lee' })).text).not.toContain('okapi');
  });

  it("spares a colleague's name, and the key of a notification to them", async () => {
    const world = asked('remind me tomorrow at 3pm to 张三', { from: 'lee' });
    expect(world.open()).toEqual(['张三: pending']);
    world.request(undefined, { type: 'NOTIFY', to: 'lee', text: 'Built', key: 'build-7' });
    const { state } = await forgetting({ world }, { person: 'lee' });
    expect([state.config, [...state.outbox.keys.keys()]]).toEqual([
      world.state.config,
      [':build-7'],
    ]);
  });

  it.each([{ person: 'leee' }, { person: 'lee', employee: 'bob' }])(
    'refuses %o',
    async (target) => {
      await expect(forgetting(busyDay(), target)).rejects.toThrow('knows nobody as');
    },
  );
});

describe('forgetting a person, with routines', () => {
  const lee = { person: 'lee' };

  it('waits for their routine to be deleted, and then erases all that it read', async () => {
    const { world, web } = routineWorld({}, { fromChat: { allow: ['example.com'] } });
    world.say('brief me on https://example.com/gout.xml every day at 9', { from: 'lee' });
    const [name] = world.state.routines.all.keys();
    web.publish('gout', 'Cherries help', { id: '1', url: 'https://example.com/1' });
    expect(world.runFor(3 * HOUR).join()).toContain('Cherries');
    expect((await forgetting({ world }, lee)).outcome.inTheWay).toEqual([`routine ${name} of ada`]);

    change(world, name, { kind: 'delete' }, 'boss');
    const { outcome, text } = await forgetting({ world }, lee);
    expect([outcome.inTheWay, text.match(/gout|Cherries/g)]).toEqual([[], null]);
  });

  it('only lists the routine of an employee that is retired', async () => {
    const { world } = routineWorld({}, { fromChat: { allow: ['example.com'] } });
    world.say('brief me on https://example.com/gout.xml every day at 9', { from: 'lee' });
    world.commit('api', [standingEvent('employee.retired', 'ada', world.now)]);
    const { inTheWay, blanked } = (await forgetting({ world }, lee)).outcome;
    expect([inTheWay, blanked]).toEqual([[], [expect.stringMatching(/^routine brief-/)]]);
  });

  it('takes a routine to be its owner’s, and not its approver’s', async () => {
    const { world } = routineWorld({}, { model: TEAM.model });
    const command = ['count', 'okapi'];
    const wanted = { kind: 'brief', title: 'Census', when: 'every day at 09:00', command };
    world.script({
      ...doing({ type: 'CREATE_ROUTINE', ...wanted }),
      decision: 'SCHEDULE_FOLLOWUP',
    });
    world.say('could you have them counted regularly?', { from: 'lee' });
    world.say(`approve ${lastCode(world)}`);
    const [{ name, defined }] = world.state.routines.all.values();

    const { state } = await forgetting({ world }, { person: 'boss' });
    expect(state.routines.all.get(name).defined).toEqual(defined);
    expect((await forgetting({ world }, lee)).text).not.toContain('okapi');
  });

  it("spares what the file's routine read when they ran it, and lists their preference", async () => {
    const { world, web } = routineWorld({
      morning: brief({ blog: feed('blog') }, { to: 'everyone' }),
    });
    web.publish('blog', 'A walrus was seen', { id: '1', url: 'https://example.com/1' });
    change(world, 'morning', { kind: 'run' }, 'boss');
    change(world, 'morning', { kind: 'prefer', preferences: { focus: 'narwhal' } }, 'boss');
    const { outcome, text } = await forgetting({ world }, { person: 'boss' });
    expect([text.includes('walrus'), text.includes('narwhal')]).toEqual([true, false]);
    expect(outcome.blanked).toEqual(['the preferences of routine morning of ada']);
  });

  it('keeps a grant that they approved', async () => {
    const schedule = cron('0 9 * * *');
    const work = { executor: 'sre', goal: 'Restart the cache', operations: ['restart'] };
    const { world, reconfigure } = routineWorld({ nightly: { kind: 'task', schedule, work } });
    const routineGrants = { restart: { routine: 'nightly', work, schedule } };
    reconfigure({ routineGrants });
    world.say(`approve ${lastCode(world)}`);
    const { state } = await forgetting({ world }, { person: 'boss' });
    expect(state.config.routineGrants).toMatchObject(routineGrants);
  });
});

describe('forgetting a secret', () => {
  const secret = 'horse "battery"/staple-4711';

  it('masks it in words, prompts, ids, URLs and objects, and where it was cut', async () => {
    const day = busyDay({ said: `try ${secret} there`, artifact: JSON.stringify({ key: secret }) });
    day.world.say(`see ?key=${encodeURIComponent(secret)} and ${secret.slice(0, 20)}…`, {
      id: `id-${secret}`,
    });
    const { text, items } = await forgetting(day, { secret });
    expect(text.match(/.{0,40}(battery|staple).{0,20}/g)).toBeNull();
    expect(text).toContain('try [secret] there');

    const name = hash('sha256', '{"key":"[secret]"}');
    expect(items[1].name).toBe(name);
    expect([text.includes(name), text.includes(day.objects[1].name)]).toEqual([true, false]);
  });

  it.each(['\n', '\r\n', ' '])('finds the lines of a key when %j is between them', async (end) => {
    const lines = ['first-okapi', 'second-okapi'];
    const world = asked(`try ${lines.join(end)} there`);
    const { text } = await forgetting({ world }, { secret: lines.join('\r\n') });
    expect([text.includes('try [secret] there'), text.includes('okapi')]).toEqual([true, false]);
  });

  it.each(['short', 'message.queued', 'commitmentId', 'dialogue'])(
    'refuses "%s"',
    async (secret) => {
      await expect(forgetting(busyDay(), { secret })).rejects.toThrow(
        /at least 8|Nothing was erased/,
      );
    },
  );
});
