import { hash } from 'node:crypto';
import { decodeCommit } from '@onduty/employee';
import { receivedMessage } from '@onduty/history';
import { describe, expect, it } from 'vitest';
import { rehearse } from '../../libs/archive/src/forget.ts';
import { rehearsePruning } from '../../libs/archive/src/prune.ts';
import { commitsIn, RECORDINGS } from '../format/recordings.js';
import {
  busyDay,
  collect,
  commitsOf,
  promptsIn,
  shorteningPrompts,
  textOf,
} from '../support/recovery.js';
import { doing, inGroup, lastCode, replying, TEAM, teamWorld } from '../support/team.js';
import { claim } from '../support/worker.js';
import { DAY, HOUR, MINUTE } from '../support/world.js';

/** Prunes a world's log, and has the world go on from what is left. */
async function prune(world, period, objects = []) {
  const { now } = world;
  const source = [...objects, ...commitsOf(world)];
  const { outcome, copy } = await rehearsePruning(() => source, { now, cutoff: now - period });
  const items = await collect(copy());
  world.log = items
    .filter(({ kind }) => kind === 'commit')
    .map((commit, index) => ({ ...commit, sequence: index + 1 }));
  world.restartAt(now);
  return { outcome, items, text: textOf(items) };
}

const eventsOf = (items) =>
  items.flatMap(({ payload }) => (payload ? JSON.parse(payload).events : []));

function remember(world, text) {
  world.script(replying('Noted.', { type: 'REMEMBER', text }), { decision: 'WAIT' });
  world.say(`you should know that ${text}`);
}

describe('what is old', () => {
  it('loses its words, prompts and objects, though the employee has been idle since', async () => {
    const { world, objects } = busyDay();
    world.say('done', { from: 'lee' });
    world.runFor(45 * DAY);
    world.now += 45 * DAY;
    const { text, items, outcome } = await prune(world, 30 * DAY, objects);

    expect(
      text.match(/zolpidem|lumbago|marzipan|counted|痛风|narwhal|walrus|call Sam/g),
    ).toBeNull();
    expect(new Set((await promptsIn(items)).flat())).toEqual(new Set(['[erased]']));
    expect(outcome).toMatchObject({ objects: 2, skipped: [] });
    expect(world.say('what do you remember?', { from: 'lee' }).join()).toContain('one okapi');
    expect((await prune(world, 30 * DAY)).outcome).toMatchObject({ events: 0, objects: 0 });
  });

  it('leaves a conversation that goes on, its search and its next prompt', async () => {
    const world = shorteningPrompts(teamWorld());
    world.script(replying('Is it, though?'));
    world.say('why is the okapi so shy?', { ...inGroup, from: 'lee' });
    world.runFor(9 * DAY);
    world.say('why is the tapir so bold?', inGroup);
    const { system, messages } = world.prompts.at(-1);
    const { items } = await prune(world, 7 * DAY);

    const received = eventsOf(items).filter(({ type }) => type === 'message.received');
    expect(received.flatMap((event) => receivedMessage(event)?.text ?? [])).toEqual([
      'why is the tapir so bold?',
    ]);
    expect(await promptsIn(items)).toEqual([
      ['[erased]', '[erased]'],
      [system, messages[0].text],
    ]);
    world.say('and why is that?', inGroup);
    expect(world.prompts.at(-1).messages[0].text).toMatch(/^(?!.*okapi).*tapir/s);
  });

  it('loses what a repeating reminder has said, and a memory that was forgotten', async () => {
    const world = teamWorld();
    world.say('remind me every day at 3pm to stretch');
    remember(world, 'the cake has marzipan');
    world.say(`forget ${world.facts('memory.saved')[0].code}`);
    world.runFor(20 * DAY);
    const { text } = await prune(world, 2 * DAY);
    expect(text).not.toContain('marzipan');
    expect(text.match(/"text":"Reminder: stretch/g).length).toBeLessThan(5);
    expect(world.runFor(DAY).join()).toContain('Reminder: stretch');
  });

  it('goes although a "Shall I?" in a longer message was never answered', async () => {
    const world = teamWorld();
    const subtasks = ['Count', 'Check'].map((title) => ({ title, assigned_to: 'analyst' }));
    world.script(
      replying('It eats leaves.'),
      doing({ type: 'CREATE_TASK', title: 'Census', subtasks }),
    );
    world.say('what does the okapi eat?');
    world.say('please see how many there are');
    world.script(replying('Forty.', { type: 'REMEMBER', text: 'There are forty' }));
    claim(world, 'Count').finish('completed', 'Forty');
    const [report] = claim(world, 'Check').finish('failed', 'Lost count', { retryable: false });
    expect(report).toMatch(/Forty.*Shall I/s);
    world.runFor(9 * DAY);
    const { outcome, text } = await prune(world, 7 * DAY);
    expect(outcome.skipped).toEqual([]);
    expect(text).not.toContain('okapi');
  });

  it('keeps an object that a newer message has too', async () => {
    const world = teamWorld();
    const objects = ['old', 'both'].map((text) => {
      return { kind: 'object', name: hash('sha256', text), bytes: Buffer.from(text) };
    });
    const send = ({ name: blob }) => {
      const { data, ...envelope } = world.post('look at this', { from: 'zhang' });
      const attachments = [{ kind: 'file', name: 'a.txt', blob }];
      const copy = { ...data, externalId: `${data.externalId}-file`, attachments };
      world.commit('ingress', [{ ...envelope, id: `${envelope.id}-file`, data: copy }]);
      world.run();
    };
    objects.forEach(send);
    world.runFor(10 * DAY);
    send(objects[1]);
    const { items } = await prune(world, 7 * DAY, objects);
    expect(items.flatMap(({ bytes }) => bytes?.toString() ?? [])).toEqual(['[erased]', 'both']);
  });
});

describe('old words that newer events repeat', () => {
  const LONG = 'my "lumbago" is back again,\nso I am staying at home today';
  const WORDS = /lumbago|staying at home|痛风|marzipan/g;
  const lee = { ...inGroup, from: 'lee', mentioned: false };

  /** The boss's prompt, quote and reply have what Lee said before the cutoff. */
  async function prunedAfterQuoting() {
    const world = shorteningPrompts(teamWorld());
    for (const text of [LONG, '痛风']) world.say(text, lee);
    world.say('allergic to marzipan, as you all know', lee);
    world.say('the tapir is coming to the office on Friday', { ...lee, from: 'zhang' });
    world.runFor(9 * DAY);
    world.script(replying(`Lee wrote: ${LONG}`));
    world.say('what is all this?', {
      ...inGroup,
      quoted: { text: 'allergic to marzipan, as you' },
    });
    const { items } = await prune(world, 7 * DAY);
    return { world, items };
  }

  async function forgetting(items, target) {
    return collect((await rehearse(() => items, target)).copy());
  }

  it('are forgotten with their author, also after another prune', async () => {
    const { world, items } = await prunedAfterQuoting();
    expect(new Set((await promptsIn(items)).join().match(WORDS)).size).toBe(4);
    const again = await prune(world, 7 * DAY);
    expect(again.outcome.events).toBe(0);

    const text = textOf(await forgetting(again.items, { person: 'lee' }));
    expect(text.match(WORDS)).toBeNull();
    for (const kept of ['Lee wrote: [erased]', 'what is all this?']) expect(text).toContain(kept);
  });

  it.each([{ person: 'zhang' }, { secret: 'back again' }])(
    'are still known as theirs after forgetting %j',
    async (target) => {
      const left = await forgetting((await prunedAfterQuoting()).items, target);
      expect(textOf(left)).not.toContain(target.secret ?? 'tapir');
      expect(textOf(left)).toContain('staying at home');
      expect(textOf(await forgetting(left, { person: 'lee' })).match(WORDS)).toBeNull();
    },
  );

  it('reach no service from their own event, and go with the last event that has them', async () => {
    const { world } = await prunedAfterQuoting();
    const read = world.log.flatMap(({ payload, writer }) => decodeCommit(payload, writer).events);
    const lees = read.filter(({ origin }) => origin.person === 'lee');
    expect(JSON.stringify(lees)).toMatch(/^(?!.*lumbago).*\[erased\]/);
    world.runFor(8 * DAY);
    expect((await prune(world, 7 * DAY)).text.match(WORDS)).toBeNull();
  });

  it('stay only as far as they are repeated, and not because somebody wrote the same', async () => {
    const world = teamWorld({ model: undefined });
    world.say('the shipment is late once more, and I have gout', lee);
    world.say('good morning to all of you out there', lee);
    world.runFor(9 * DAY);
    const quoted = { text: 'the shipment is late once more' };
    world.say('good morning to all of you out there', { ...lee, from: 'zhang', quoted });
    const { items } = await prune(world, 7 * DAY);
    expect(eventsOf(items).flatMap(({ excerpts }) => excerpts ?? [])).toEqual([quoted.text]);
  });
});

describe('what is open', () => {
  function withMuchOpen() {
    const world = teamWorld();
    remember(world, 'the office closes at six');
    world.configure({ ...TEAM, model: undefined });
    world.say('hello, said the okapi');
    world.say('remind me in 100 days to renew the lease');
    world.say('remind me every day at 3pm to stretch', { from: 'lee' });
    world.say('remind 张三 in 50 days to send the invoice');
    world.say('@analyst count the quokkas');
    world.say('@sre release 1.2', { from: 'lee' });
    world.say('remind me to water the plants', { from: 'zhang' });
    world.down.add('outbox');
    world.say('remind me in 5 minutes to leave');
    world.down.add('loop');
    world.say('remind me in 20 days to fly', { from: 'lee' });
    world.now += 5 * HOUR;
    return world;
  }

  it('goes on exactly as it would have, however short the period', async () => {
    const [pruned, twin] = [withMuchOpen(), withMuchOpen()];
    const { text, outcome } = await prune(pruned, MINUTE);
    twin.restartAt(twin.now);
    expect([outcome.skipped, text.includes('okapi')]).toEqual([[], false]);
    expect(text).toContain('remind me in 100 days to renew the lease');

    for (const world of [pruned, twin]) {
      world.say(`approve ${lastCode(world)}`);
      claim(world).finish('completed', 'Forty');
      world.say('what do you remember?');
      world.runFor(101 * DAY);
    }
    const said = ({ sent }) => sent.map(({ at, address, text }) => [at, address, text]);
    expect(said(pruned)).toEqual(said(twin));
    for (const words of ['renew the lease', 'invoice', 'closes at six', 'Forty', 'leave', 'fly'])
      expect(
        pruned.sent
          .filter(({ at }) => at > twin.sent[0].at)
          .map(({ text }) => text)
          .join(),
      ).toContain(words);
  });

  it('keeps all of an employee for whom it would change', async () => {
    const world = teamWorld({ model: undefined });
    world.say("chase Lee about the invoice if he hasn't replied by Friday", inGroup);
    world.say('the invoice went out', { ...inGroup, from: 'lee', mentioned: false });
    expect([...world.state.commitments.all.values()]).toMatchObject([{ heard: 'on-topic' }]);
    world.runFor(2 * DAY);
    expect((await prune(world, DAY)).outcome).toMatchObject({ events: 0, skipped: ['ada'] });
  });

  it('keeps all of a halted employee', async () => {
    const { world, objects } = busyDay();
    const events = [{ employee: 'ada', type: 'from.the_future' }];
    const payload = JSON.stringify({ format: 1, id: 'c', epoch: 1, events });
    const items = [...objects, ...commitsOf(world), { kind: 'commit', writer: 'api', payload }];
    const now = world.now + 90 * DAY;
    const { outcome } = await rehearsePruning(() => items, { now, cutoff: now - DAY });
    expect(outcome).toEqual({ events: 0, objects: 0, byType: {}, skipped: ['ada'] });
  });

  it.each(RECORDINGS)('needs no employee passed over, at any point of %s', async (recording) => {
    const commits = commitsIn(recording);
    const items = commits.map(({ writer, commit: { id, epoch, events } }) => {
      return { kind: 'commit', writer, payload: JSON.stringify({ format: 1, id, epoch, events }) };
    });
    for (const share of [0.2, 0.4, 0.6, 0.8, 1]) {
      const start = items.slice(0, Math.ceil(share * items.length));
      const now = Date.parse(eventsOf(start).at(-1).at) + 2 * DAY;
      const { outcome } = await rehearsePruning(() => start, { now, cutoff: now - DAY });
      expect(outcome.skipped).toEqual([]);
    }
  });
});
