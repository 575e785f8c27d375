import { expect, test } from 'vitest';
import { visit } from './browser.js';
import { openOffice } from './office.js';
import { answer, button, expectUsable, link, row, shareOffice, textOf } from './visitor.js';

const HOUR_MS = 3_600_000;

const shared = shareOffice(openOffice);
const { as } = shared;
const list = (what) => shared.office.onduty.list(what);
const commitment = (text) =>
  expect.poll(async () => (await list('commitments')).find((one) => one.description === text));
const onTimeline = (main, text) => main.locator('.thread > li', { hasText: text });

/** It was asked for at dawn, for a time that has now gone by. */
function askAtDawn(from, text) {
  const sentAt = new Date(Date.now() - 4 * HOUR_MS).toISOString();
  return shared.office.say(from, text, { sentAt });
}

/** The next request gets through, and its answer does not. */
function loseAnswer(page, path) {
  return page.route(path, (route) => route.fetch().then(() => route.abort()), { times: 1 });
}

test('a chased reminder needs its owner, who can finish, snooze, move or cancel it', async () => {
  for (const what of ['sign the form', 'call Lin', 'pay the rent', 'wash the cups']) {
    await askAtDawn('sam', `remind me at 9am to ${what} and chase me until I confirm`);
  }
  const main = await as('sam', 'today');
  const calls = main.locator('.calls');
  const due = (text) => calls.locator('li', { hasText: text });
  await textOf(due('wash the cups')).toMatch(/Done\s+Snooze\s+Move\s+Cancel/);
  await textOf(calls).not.toContain('Nothing waits');
  await expectUsable(main);
  await textOf((await as('mia', 'today')).locator('.calls')).toContain('Nothing waits');

  await button(due('sign the form'), 'Done').click();
  await commitment('sign the form').toMatchObject({ status: 'acknowledged' });

  await button(due('call Lin'), 'Snooze').click();
  await button(main, '3 hours').click();
  await textOf(onTimeline(main, 'call Lin')).toMatch(/^1[45]:\d\d/);

  await button(due('pay the rent'), 'Move').click();
  const field = main.getByLabel('A new time');
  const today = (await field.inputValue()).slice(0, 10);
  await field.fill(`${today}T08:00`);
  await button(main.locator('form'), 'Move').click();
  await textOf(main).toContain('Choose a time that is still ahead');
  await expectUsable(main);
  await field.fill(`${today}T19:45`);
  await button(main.locator('form'), 'Move').click();
  await textOf(onTimeline(main, 'pay the rent')).toMatch(/^19:45/);

  await answer(due('wash the cups'), 'Cancel');
  await commitment('wash the cups').toMatchObject({ status: 'cancelled' });
  await textOf(calls).toContain('Nothing waits');
});

test('a repeat stays on today once it has fired, and only its next time moves', async () => {
  const { say, post } = shared.office;
  await say('mia', 'every day at 9:30am remind me to open the shop');
  const { id } = (await list('commitments')).at(-1);
  await post(`commitments/${id}/move`, { dueAt: new Date(Date.now() + 5000).toISOString() });
  const main = await as('mia', 'today');
  const both = onTimeline(main, 'open the shop');
  await expect.poll(() => both.count()).toBe(2);
  const [fired, next] = [both.first(), both.last()];
  await textOf(fired).toMatch(/^1[12]:\d\d\s+open the shop\s+Due/);
  await expectUsable(main);
  await button(fired, 'Done').click();
  await textOf(fired).toMatch(/^1[12]:\d\d\s+open the shop\s+Kept/);

  await button(next, 'Move').click();
  const field = main.getByLabel('for this once');
  await field.fill((await field.inputValue()).replace('09:30', '10:15'));
  await button(main.locator('form'), 'Move').click();
  await textOf(next).toMatch(/10:15[^]*every day at 0?9:30/i);
});

test('a field counts, refuses in the language of the page, and keeps its words', async () => {
  const main = await as('kim', 'memories', { locale: 'zh-CN' });
  const [page, field, alert] = [main.page(), main.getByRole('textbox'), main.getByRole('alert')];
  const submit = () => main.locator('form .primary').click();
  await main.locator('.actions button').click();
  await field.fill('   ');
  await submit();
  await textOf(alert).toBe('请先输入内容。');

  await field.focus();
  await page.keyboard.insertText('茶'.repeat(1020));
  await submit();
  await textOf(main).toMatch(/超出了 20 个字[^]*1,020 \/ 1,000/);
  await expectUsable(main);
  await page.reload();
  expect((await field.inputValue()).trim()).toHaveLength(1020);

  await field.fill('🍵'.repeat(1000));
  expect(await alert.count()).toBe(0);
  await submit();
  await field.waitFor({ state: 'detached' });
  expect((await list('memories')).map(({ text }) => text)).toEqual(['🍵'.repeat(1000)]);

  await visit(page, 'search');
  await main.getByRole('searchbox').fill('茶'.repeat(501));
  await textOf(main).toMatch(/超出了 1 个字[^]*501 \/ 500/);
});

test("a refusal is in the page's language, and goes when the reader does", async () => {
  const main = await as('kim', 'memories', { locale: 'zh-CN' });
  await answer(main, '添加偏好', '我喝红茶');
  await main.locator('form').waitFor({ state: 'detached' });
  await main.page().route('**/memories/*', (route) => {
    return route.continue({ url: route.request().url().replace('/memories/', '/memories/gone-') });
  });
  await answer(row(main, '红茶'), '忘掉');
  await textOf(main.getByRole('alert')).toContain('记');
  await textOf(main.getByRole('alert')).not.toMatch(/[a-z]/);
  await button(main, '算了').click();
  await main.getByRole('alert').waitFor({ state: 'detached' });
});

test('what is pressed again after a lost answer, or twice, is done once', async () => {
  const main = await as('mia', 'memories');
  const page = main.page();
  await button(main, 'Add a preference').click();
  await main.getByRole('textbox').fill('I like short answers');
  await loseAnswer(page, '**/memories?');
  await main.locator('form .primary').click();
  await textOf(main).toContain('Onduty cannot be reached');
  await main.locator('form .primary').click();
  await main.locator('form').waitFor({ state: 'detached' });
  expect((await list('memories')).filter(({ person }) => person === 'mia')).toHaveLength(1);

  const runsAsked = async () => {
    await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
    return (await list('events'))
      .filter(({ data }) => data.actions?.[0]?.change?.kind === 'run')
      .filter(({ type }) => type === 'decision.made').length;
  };
  await visit(page, 'routines/closing');
  await loseAnswer(page, '**/run?');
  await button(main, 'Run now').click();
  await textOf(main).toContain('Onduty cannot be reached');
  await button(main, 'Run now').dblclick();
  await main.getByRole('alert').waitFor({ state: 'detached' });
  expect(await runsAsked()).toBe(1);

  await textOf(main.locator('.rows')).toMatch(/Delivered|Nothing to say/);
  await button(main, 'Run now').evaluate((it) => [it.click(), it.click()]);
  await expect.poll(runsAsked).toBe(2);
});

test('a failure that comes after its view was left is still told', async () => {
  const main = await as('sam', 'memories');
  const held = [];
  await main.page().route('**/memories?', (route) => held.push(route));
  await answer(main, 'Add a preference', 'I work late');
  await visit(main.page(), 'tasks');
  await expect.poll(() => held).toHaveLength(1);
  await held[0].abort();
  await textOf(main.page().locator('.arrivals')).toContain('may not have gone through');
  await visit(main.page(), 'memories');
  expect(await main.getByRole('textbox').inputValue()).toBe('I work late');
});

test('a bad link gets a notice, and leaves the reader signed in', async () => {
  const { office } = shared;
  const main = await as('sam', 'today');
  await main.page().goto(office.link(0));
  await textOf(main).toContain('has expired, or has been used. You are still signed in');
  await expectUsable(main);
  await button(main, 'Close').click();
  await main.page().goto(`${office.url}/#sign-in=cut`);
  await textOf(main).toContain('That link is cut short');
  await textOf(main.page().locator('.account')).toContain('Sam');
});

test("a policy's approval reaches an open console, whether or not it is in use", async () => {
  const { site, config, phones } = shared.office;
  const edit = (tokens) => site.writeEmployee('ada', { ...config, budgets: { day: { tokens } } });
  const main = await as('mia', 'tasks');
  const page = main.page();
  await edit(750_000);
  await link(page.locator('.arrivals'), '1 approval to answer').click();
  await expect.poll(() => phones.received.at(-1).text).toContain('budgets');
  await answer(row(main, 'Change the policy'), 'Reject');
  await textOf(main).toContain('Rejected');

  // Opening the page is a sign of somebody, though they touch nothing.
  await visit(page, 'tasks');
  await page.unrouteAll();
  await page.evaluate(`localStorage.removeItem('onduty.present.ada.mia')`);
  await Promise.all([page.waitForResponse('**/presence?'), page.reload()]);
  await edit(640_000);
  await textOf(page.locator('.arrivals')).toMatch(/640,?000/);
  expect(phones.received.filter(({ text }) => /640,?000/.test(text))).toEqual([]);
});

test("a manager who is replaced loses the manager's stream", async () => {
  const main = await as('mia', 'chat');
  await main.getByRole('textbox').fill('help');
  await main.page().keyboard.press('Enter');
  // Only an open stream brings an answer.
  await main.locator('.line.person ~ .line.employee').waitFor();

  const reopened = main.page().waitForRequest('**/console/live?');
  await shared.office.post('manager', { person: 'sam', reason: 'Mia is away' });
  await reopened;
  await textOf(main.page().locator('.menu')).not.toContain('Outbox');
});
