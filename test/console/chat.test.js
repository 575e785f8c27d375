import { text as contentOf } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { PHONE, visit } from './browser.js';
import { openOffice } from './office.js';
import { button, expectUsable, link, shareOffice, textOf } from './visitor.js';

const CHAT = '**/console/chat?';

/** Nobody but Mia has a chat app, so whatever is for the others comes to the console. */
const shared = shareOffice(() =>
  openOffice({}, (config) => ({
    ...config,
    outbox: { quietHours: false, minGap: '0s' },
    destinations: { buyers: { channel: 'webhook', conversation: 'oc_51', group: true } },
    people: { mia: config.people.mia, sam: { name: 'Sam' }, kim: { name: 'Kim' }, lee: {} },
  })),
);
const { as } = shared;
const tell = (to, text) => shared.office.post('notifications', { to, text });
const received = async (text) =>
  (await shared.office.onduty.list('events')).filter(
    ({ type, data }) => type === 'message.received' && data.text.includes(text),
  );

async function write(main, text) {
  await main.getByRole('textbox').fill(text);
  await main.page().keyboard.press('Enter');
}

function onSend(page, handle) {
  return page.route(CHAT, (route) =>
    route.request().method() === 'POST' ? handle(route) : route.fallback(),
  );
}

test('a slow message shows as sending, fails in another view, and outlives a reload', async () => {
  const main = await as('mia', 'chat');
  const page = main.page();
  const held = [];
  await onSend(page, (route) => held.push(route));
  await write(main, 'remind me at 8pm to water the plants');
  await write(main, 'cancel that');
  await textOf(main).toMatch(/water the plants\s+Sending…[^]*cancel that\s+Sending…/);
  await main.getByRole('textbox').fill('half a thought');

  await visit(page, 'tasks');
  await expect.poll(() => held).toHaveLength(1);
  await held[0].abort();
  await link(page, '2 messages of yours were not sent').click();
  await textOf(main).toMatch(/water the plants\s+Not sent\.\s+Onduty cannot be reached/);
  await expectUsable(main);

  await page.unroute(CHAT);
  await page.reload();
  await textOf(main).toMatch(/water the plants\s+Onduty has not confirmed/);
  expect(await main.getByRole('textbox').inputValue()).toBe('half a thought');
  await button(main, 'Edit').last().click();
  expect(await main.getByRole('textbox').inputValue()).toBe('cancel that\nhalf a thought');
  await button(main, 'Try again').click();
  await textOf(main).toContain('20:00: water the plants');
  await textOf(main).not.toMatch(/Not sent|not confirmed|Sending/);
  expect(await received('cancel that')).toEqual([]);

  await button(page, 'Sign out').click();
  await button(page, 'Sign in').waitFor();
  expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('half a thought');
});

test('a message whose answer is lost is shown once, as sent', async () => {
  const main = await as('mia', 'chat');
  await onSend(main.page(), (route) => route.fetch().then(() => route.abort()));
  await write(main, 'remind me at 9pm to feed the cat');
  await textOf(main).toContain('21:00: feed the cat');
  expect(await main.getByText('remind me at 9pm').count()).toBe(1);
  expect(await main.locator('.unsent').count()).toBe(0);
});

test('too much is counted and kept back, and only spaces get a sentence', async () => {
  const main = await as('mia', 'chat');
  await write(main, '长'.repeat(32_005));
  await textOf(main).toMatch(/5 characters too long[^]*32,005 \/ 32,000/);
  expect(await main.getByRole('textbox').inputValue()).toHaveLength(32_005);
  await write(main, '   ');
  await textOf(main.getByRole('alert')).toBe('Write something first.');
  await main.getByRole('textbox').fill('a');
  await main.getByRole('alert').waitFor({ state: 'detached' });
  expect(await received('长')).toEqual([]);
});

test('a dropped file is sent, can be had back by its sender alone, and is found', async () => {
  const main = await as('mia', 'chat');
  const page = main.page();
  const dataTransfer = await page.evaluateHandle(`{
    const transfer = new DataTransfer();
    transfer.items.add(new File(['oolong,32'], '价格.csv', { type: 'text/csv' }));
    transfer;
  }`);
  await main.dispatchEvent('drop', { dataTransfer });
  await write(main, 'the wholesale prices');
  const saved = page.waitForEvent('download');
  await button(main, 'Download 价格.csv').click();
  expect(await contentOf(await (await saved).createReadStream())).toBe('oolong,32');
  const [{ data }] = await received('wholesale');
  expect(await shared.statusFor('sam', `console/chat/${data.externalId}/attachments/0`)).toBe(404);

  await visit(page, 'search');
  await main.getByRole('searchbox').fill('wholesale');
  await page.keyboard.press('Enter');
  await textOf(main).toMatch(/the wholesale prices[^]*价格\.csv/);
  await expectUsable(main);
});

test('a search names a group as the file does, or by its platform, and never by its id', async () => {
  for (const conversation of ['oc_51', 'oc_52']) {
    const text = '@Ada remind me at 10pm to weigh the jasmine';
    await shared.office.say('mia', text, { conversation, group: true });
  }
  const main = await as('mia', 'search/jasmine');
  await textOf(main).toContain('buyers');
  await textOf(main).toContain('a group on the webhook');
  await textOf(main).not.toContain('oc_5');
});

test('a draft outlasts an ended sign-in for its author, and not for the next person', async () => {
  const { office } = shared;
  const main = await as('kim', 'chat');
  const page = main.page();
  async function signInAgainAs(person) {
    const { id } = (await office.onduty.list('tokens')).at(-1);
    await office.onduty.request('DELETE', `/v1/employees/ada/tokens/${id}`, {});
    await page.getByLabel('paste your token').fill(await office.tokenOf(person));
    await page.keyboard.press('Enter');
    await page.locator('.workspace').waitFor();
    await visit(page, 'chat');
  }
  const stored = () => expect.poll(() => page.evaluate('JSON.stringify(localStorage)'));
  await main.getByRole('textbox').fill('about my pay');

  await signInAgainAs('kim');
  expect(await main.getByRole('textbox').inputValue()).toBe('about my pay');
  await stored().toContain('about my pay');

  await signInAgainAs('sam');
  expect(await main.getByRole('textbox').inputValue()).toBe('');
  await stored().not.toContain('about my pay');
});

test('somebody with only the console is reminded there, once they have a token', async () => {
  const { office } = shared;
  await office.say('mia', 'remind lee in 1 second to count the cups');
  expect(await office.onduty.list('commitments')).not.toContainEqual(
    expect.objectContaining({ ownerId: 'lee' }),
  );

  await office.tokenOf('lee');
  await office.say('mia', 'remind lee in 1 second to count the cups');
  const main = await as('lee', 'today');
  await textOf(main.page().locator('.arrivals')).toMatch(/Mia Example[^]*count the cups/);
  await button(main.locator('.calls'), 'Done').click();
  await expect.poll(() => office.phones.received.at(-1).text).toMatch(/lee.*count the cups/);
});

test('unread messages are counted over a reload, and take a strip of a phone', async () => {
  const main = await as('kim', 'tasks', PHONE);
  const page = main.page();
  const [arrivals, count] = [page.locator('.arrivals'), page.locator('.tabs [href$=chat] .count')];
  for (const number of [1, 2, 3]) {
    await tell('kim', `Notice ${number}. ${'The van is late. '.repeat(20)}`);
    await textOf(count).toBe(String(number));
  }
  await textOf(arrivals).toMatch(/3 new messages\s+Notice 3/);
  const [strip, view] = [await arrivals.boundingBox(), await main.boundingBox()];
  expect(strip.height).toBeLessThan(PHONE.viewport.height / 6);
  expect(strip.y).toBeGreaterThanOrEqual(view.y + view.height - 1);
  await expectUsable(main);

  await page.reload();
  await textOf(count).toBe('3');
  await visit(page, 'chat');
  await textOf(main).toContain('Notice 3');
  await count.waitFor({ state: 'detached' });
});

test('the chat stays where it is being read, and else follows what comes', async () => {
  const main = await as('sam', 'chat');
  const log = main.getByRole('log');
  const fromEnd = () =>
    expect.poll(() => log.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight));
  await tell('sam', `The list:${'\nA tea'.repeat(80)}`);
  await textOf(log).toContain('The list');
  await fromEnd().toBeLessThan(2);

  await log.evaluate((it) => it.scrollTo(0, 200));
  await button(main, 'To the latest').waitFor();
  await tell('sam', 'One more');
  await button(main, '1 new message').waitFor();
  expect(await log.evaluate((it) => it.scrollTop)).toBe(200);
  await expectUsable(main);

  await button(main, '1 new message').click();
  await fromEnd().toBeLessThan(2);
  await main.page().locator('.menu [href$=chat] .count').waitFor({ state: 'detached' });
});
