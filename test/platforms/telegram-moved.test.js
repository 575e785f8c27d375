import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { openOffice } from './office.js';
import { startTelegram } from './stand-ins/telegram.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const [OLD, NEW] = ['-4001', '-1004001'];

let office;
beforeAll(async () => (office = await openOffice()));
afterAll(() => office.close());

async function hireInGroup(more) {
  const chat = await startTelegram(office.clock);
  onTestFinished(() => chat.close());
  chat.group = OLD;
  const { yaml, env } = chat.settings('webhook');
  const [boss, lee] = chat.people;
  const people = { boss: { channels: { telegram: boss } }, lee: { channels: { telegram: lee } } };
  const ada = await office.hire({ people, channels: { telegram: yaml }, ...more }, env);

  let ids = 0;
  async function deliver(event) {
    const response = await ada.post('telegram', chat.hook({ id: ++ids, from: boss, ...event }));
    expect(response.status).toBe(200);
  }
  /** What is posted in the next while, as `CHAT: TEXT`. */
  async function postedIn(duration) {
    const before = chat.posted.length;
    await ada.runFor(duration);
    return chat.posted.slice(before).map(({ conversation, text }) => `${conversation}: ${text}`);
  }
  return {
    chat,
    ada,
    lee,
    deliver,
    postedIn,
    async say(text, event) {
      const before = chat.posted.length;
      await deliver({ text, group: true, mentioned: true, ...event });
      await ada.runFor(4 * SECOND);
      return chat.posted.slice(before).map(({ conversation, text }) => `${conversation}: ${text}`);
    },
    /** `heard` says which of the two service messages arrive. */
    async migrate(heard = [0, 1]) {
      const announcements = chat.migrate(Number(NEW));
      ids = 0;
      for (const index of heard) await deliver(announcements[index]);
    },
  };
}

const inNew = (words) => expect.stringMatching(new RegExp(`^${NEW}: .*${words}`, 's'));

describe.each([
  ["the old chat's service message", [0]],
  ["the new chat's service message", [1]],
  ['a refused send alone', []],
])('a move that is learnt from %s', (_, heard) => {
  it('takes reminders along, through a restart', async () => {
    const { ada, say, migrate, postedIn } = await hireInGroup();
    await say('remind me in 2 hours to feed the cat');
    await say('remind me in 8 seconds to lock the shed');
    await migrate(heard);
    expect(await postedIn(2 * MINUTE)).toEqual([inNew('lock the shed')]);

    await office.restart();
    expect(await say('list my reminders')).toEqual([inNew('feed the cat')]);
    await say('cancel the reminder to feed the cat');
    expect((await postedIn(180 * MINUTE)).join()).not.toContain('feed the cat');
    expect(ada.state().outbox.givenUp.size).toBe(0);
  });

  it("takes the file's destination along", async () => {
    const destinations = { team: { channel: 'telegram', conversation: OLD } };
    const { chat, ada, migrate } = await hireInGroup({ destinations });
    await migrate(heard);
    for (const text of ['One', 'Two']) {
      await ada.request({ type: 'NOTIFY', to: 'team', text });
      await ada.runFor(MINUTE);
    }
    expect(chat.posted).toMatchObject([
      { conversation: NEW, text: 'One' },
      { conversation: NEW, text: 'Two' },
    ]);
    expect(chat.requests).toBe(heard.length > 0 ? 2 : 3);
  });
});

it('acts in the new chat on what was said just before the move', async () => {
  const { say, deliver, migrate, postedIn } = await hireInGroup({ inbox: { settle: '2s' } });
  await deliver({ text: 'remind me in 1 hour to lock the shed', group: true, mentioned: true });
  await migrate();
  expect(await postedIn(10 * SECOND)).toEqual([inNew('lock the shed')]);
  expect(await say('list my reminders')).toEqual([inNew('lock the shed')]);
});

it('does not take a message in the new chat for its own, which had that number in the old', async () => {
  const { chat, say, migrate } = await hireInGroup();
  chat.firstMessageId = 6;
  await say('approvals');
  await migrate();
  expect(await say('whoami', { id: 7 })).toEqual([inNew(NEW)]);
});

it('takes along a routine, an approval, its task and a rule that listens there', async () => {
  const { chat, ada, lee, say, migrate } = await hireInGroup({
    executors: { sre: { kind: 'command', command: ['true'], description: 'Ships', level: 'L3' } },
    inbox: { settle: '0s', listen: [{ conversation: OLD, keywords: ['outage'] }] },
  });
  await say('每天早上9点告诉我各任务的进度');
  await say('@sre release 1.2', { from: lee });
  await migrate();

  const [{ code }] = ada.state().approvals.pending;
  await say(`approve ${code}`, { group: false, mentioned: false });
  const { routines, tasks, config } = ada.state();
  expect([...routines.all.values()]).toMatchObject([{ owner: { address: { conversation: NEW } } }]);
  expect([...tasks.all.values()]).toMatchObject([
    { requester: { address: { conversation: NEW } } },
  ]);
  expect(config.inbox.listen).toMatchObject([{ conversation: NEW }]);
  expect(chat.requests).toBe(chat.posted.length);
});
