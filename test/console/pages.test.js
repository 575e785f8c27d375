import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults, launchBrowser, openPage, PHONE, visit } from './browser.js';
import { liveThroughMorning, openOffice } from './office.js';

let browser;
let office;
beforeAll(async () => {
  browser = await launchBrowser();
  office = await openOffice({ ONDUTY_WATCHDOG_PATIENCE: '12s', ONDUTY_WATCHDOG_SILENCE: '5s' });
  await liveThroughMorning(office);
  await office.post('tasks', { user_goal: 'Find an order from 1999', assigned_to: 'archivist' });
  await office.site.writeEmployee('ada', {
    ...office.config,
    budgets: { day: { tokens: 750_000 } },
  });
});
afterAll(() => Promise.all([browser?.close(), office?.close()]));

async function open(address, options) {
  const page = await openPage(browser, address, { timezoneId: office.zone, ...options });
  onTestFinished(async () => {
    await page.context().close();
    expect(page.faults).toEqual([]);
  });
  return page;
}

async function asManager(view, options) {
  const page = await open(office.link(), options);
  await page.locator('.workspace').waitFor();
  await visit(page, view);
  return page;
}

async function withToken(token, fragment = '') {
  const page = await open(`${office.url}/${fragment}`);
  await page.getByLabel('paste your token').fill(token);
  await page.keyboard.press('Enter');
  return page;
}

const textOf = (page, selector = 'main') => expect.poll(() => page.locator(selector).innerText());
const button = (within, name) => within.getByRole('button', { name, exact: true });
const row = (page, text) => page.locator('.rows > li, article').filter({ hasText: text }).first();
const sent = (text, employee) =>
  expect.poll(async () =>
    (await office.onduty.list('outbox', employee)).findLast((one) => one.text.includes(text)),
  );

async function write(page, text) {
  await page.getByRole('textbox').fill(text);
  await page.keyboard.press('Enter');
}

/** Presses a button that asks first, and answers it. */
async function answer(within, name, words) {
  await button(within, name).click();
  if (words) await within.getByRole('textbox').fill(words);
  await button(within.locator('form'), name).click();
}

describe('every view is accessible, and fits', () => {
  const VIEWS = [
    'today',
    'chat',
    'approvals',
    'tasks',
    'tasks/spring',
    'tasks/orders',
    'routines',
  ].concat([
    'routines/closing',
    'skills',
    'memories',
    'search/orders',
    'outbox',
    'incidents',
    'policy',
    'why/orders',
    'why/nothing',
    'more',
  ]);

  test.each([
    ['in English, light, on a desk', {}, 'Today'],
    ['in Chinese, dark, on a phone', { ...PHONE, locale: 'zh-CN', colorScheme: 'dark' }, '今天'],
  ])('%s', async (_, options, heading) => {
    const page = await open(office.url, options);
    await page.locator('form').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.goto(office.link());
    await textOf(page, 'h1').toBe(heading);

    for (const view of VIEWS) {
      await visit(page, view);
      expect(await accessibilityFaults(page), view).toEqual([]);
      const overflow = await page
        .locator('main')
        .evaluate((main) => main.scrollWidth - main.clientWidth);
      expect(overflow, view).toBe(0);
    }
  });
});

describe('signing in', () => {
  test('the link leaves no trace, lasts over a reload, and signing out revokes it', async () => {
    const link = office.link();
    const ticket = link.split('=')[1];
    const page = await open(link);
    await textOf(page, '.account').toContain('Mia Example');
    expect(page.url()).not.toContain(ticket);
    expect(page.requested.filter((url) => url.split('#')[0].includes(ticket))).toEqual([]);
    expect(office.onduty.output).not.toContain(ticket);

    await page.reload();
    await button(page, 'Sign out').click();
    await button(page, 'Sign in').waitFor();
    for (const employee of ['ada', 'bo']) {
      await expect
        .poll(async () => (await office.onduty.list('tokens', employee)).at(-1).revokedAt)
        .not.toBeNull();
    }
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('ond_');
  });

  test("signing out of the administrator's tab revokes the manager's sign-in in another", async () => {
    const administrator = await withToken(office.site.env.ONDUTY_ADMIN_TOKEN);
    await administrator.locator('.workspace').waitFor();
    const manager = await administrator.context().newPage();
    await manager.goto(office.link());
    await textOf(manager, '.account').toContain('Mia Example');

    await button(administrator, 'Sign out').click();
    await button(manager, 'Sign in').waitFor();
    await expect
      .poll(async () => (await office.onduty.list('tokens')).at(-1).revokedAt)
      .not.toBeNull();
  });

  test('an old link, a used one and a wrong token each say what is wrong', async () => {
    await textOf(await open(office.link(0))).toContain('That link has expired');
    const link = office.link();
    await textOf(await open(link), '.account').toContain('Mia Example');
    await textOf(await open(link)).toContain('or has been used');
    await textOf(await withToken('not-a-token')).toContain('does not know that token');
    await textOf(await withToken('令牌')).toContain('does not know that token');
  });

  test('a person sees only their own things, until their token is revoked', async () => {
    const { id, token } = await office.post('tokens', { person: 'sam' });
    const page = await withToken(` ${token} `);
    await textOf(page).toContain('order more teapots');
    await textOf(page).not.toMatch(/oolong|spring menu|Why\?/);
    await textOf(page, '.menu').not.toMatch(/Outbox|Policy|Pause/);
    await visit(page, 'approvals');
    await textOf(page).toContain('It waits for Mia Example');
    expect(await button(page, 'Approve').count()).toBe(0);
    await visit(page, 'outbox');
    await textOf(page).toContain('not yours to see');

    await office.onduty.request('DELETE', `/v1/employees/ada/tokens/${id}`, {});
    await textOf(page).toContain('Your sign-in has ended');
  });

  test('the administrator follows a deep link, and approves nothing until they are the manager', async () => {
    const admin = office.site.env.ONDUTY_ADMIN_TOKEN;
    const page = await withToken(admin, '#/ada/approvals');
    await textOf(page).toContain('release version 2.4.0');
    expect(await button(page, 'Approve').count()).toBe(0);
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain(admin);

    await button(page, 'Continue as Mia Example').click();
    await button(page, 'Approve').first().waitFor();
  });
});

describe('chat', () => {
  test('a file can be attached, taken off again and sent with no words', async () => {
    const page = await asManager('chat');
    const attach = (name, buffer) =>
      page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/csv', buffer });
    await attach('huge.csv', Buffer.alloc(10_000_001));
    await textOf(page).toContain('10 MB each');
    await attach('wrong.csv', Buffer.from('0'));
    await attach('销售.csv', Buffer.from('1,2'));
    await button(page, 'Remove wrong.csv').click();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, 'Send').click();

    await textOf(page, '.line.person .file').toBe('销售.csv');
    await page.reload();
    await textOf(page, '.line.person .file').toBe('销售.csv');
  });

  test('a reminder reaches another view and another tab, and the history survives a reload', async () => {
    const page = await asManager('chat');
    const other = await page.context().newPage();
    await other.goto(`${office.url}/#/ada/tasks`);
    await textOf(other).toContain('Plan the spring menu');

    // It is held until Chat is left, since what is read there is no news in any tab.
    const held = [];
    await page.route('**/console/chat?', (route) =>
      route.request().method() === 'POST' ? held.push(route) : route.fallback(),
    );
    await write(page, 'remind me in 2 seconds to stretch');
    await visit(page, 'today');
    await expect.poll(() => held).toHaveLength(1);
    await held[0].continue();
    for (const tab of [page, other]) await textOf(tab, '.arrivals').toContain('Reminder: stretch');
    await sent('Reminder: stretch').toMatchObject({ status: 'sent', channel: 'local' });

    await visit(page, 'chat');
    await textOf(other, '.arrivals').not.toContain('Reminder: stretch');

    await page.reload();
    await expect
      .poll(() => page.locator('.line > p').allInnerTexts())
      .toEqual(
        expect.arrayContaining([
          'remind me in 2 seconds to stretch',
          expect.stringMatching(/^Reminder: stretch/),
        ]),
      );
    expect(await page.getByText('Reminder: stretch').count()).toBe(1);
  });

  test('what is for a hidden tab is not sent until the tab is seen', async () => {
    const page = await asManager('today');
    const setHidden = (hidden) =>
      page.evaluate(`
        Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      `);
    await visit(page, 'today', 'bo');
    const closed = page.waitForEvent('requestfailed', (request) =>
      request.url().includes('/bo/console/live'),
    );
    await setHidden(true);
    await closed;

    await office.onduty.request('POST', '/v1/employees/bo/notifications', { text: 'Tea is ready' });
    await sent('Tea is ready', 'bo').toMatchObject({ status: 'retrying' });
    await setHidden(false);
    await textOf(page, '.arrivals').toContain('Tea is ready');
    await sent('Tea is ready', 'bo').toMatchObject({ status: 'sent' });
  });

  test('activity is reported once a minute, and brings messages here and not to the phone', async () => {
    const page = await withToken(await office.tokenOf('sam'));
    const reports = () => page.requested.filter((url) => url.includes('/presence'));
    await page.waitForResponse((response) => response.url().includes('/presence'));
    await page.keyboard.press('Shift');
    await page.mouse.move(300, 300, { steps: 5 });
    await office.post('notifications', { to: 'sam', text: 'The van is here' });

    await textOf(page, '.arrivals').toContain('The van is here');
    expect(office.phones.received.map(({ text }) => text)).not.toContain('The van is here');
    expect(reports()).toHaveLength(1);
  });

  test('text stays text, and only a web address is a link', async () => {
    const page = await asManager('chat');
    const text = '<img src=x onerror=alert(1)> [a](javascript:alert(1)) https://example.com/tea.';
    await write(page, text);
    const bubble = page.locator('.line.person > p').filter({ hasText: 'onerror' });
    expect(await bubble.innerText()).toBe(text);
    expect(await bubble.locator('img').count()).toBe(0);
    expect(await bubble.locator('a').evaluateAll((links) => links.map(({ href }) => href))).toEqual(
      ['https://example.com/tea'],
    );
  });
});

describe('acting', () => {
  test('today follows what happens elsewhere, and "why?" tells how it came about', async () => {
    const page = await asManager('today');
    await office.say('sam', 'remind me at 2pm to descale the kettle');
    await textOf(page).toMatch(/oolong[^]*14:00\s+descale the kettle[^]*certificate/);

    await page.locator('li', { hasText: 'descale' }).getByRole('link', { name: 'Why?' }).click();
    await textOf(page).toMatch(
      /Sam wrote:[^]*policy allowed it[^]*promised to remind Sam[^]*It arrived/,
    );
    await textOf(page).not.toMatch(/[{}]/);
  });

  test('an approval shows what will run, and is answered by keyboard alone', async () => {
    const page = await asManager('today');
    const tabTo = async (name) => {
      for (let presses = 0; presses < 40; presses++) {
        await page.keyboard.press('Tab');
        if ((await page.evaluate('document.activeElement.textContent')).startsWith(name)) {
          return page.keyboard.press('Enter');
        }
      }
      throw new Error(`Tab never reached "${name}"`);
    };
    await tabTo('Approvals');
    await textOf(page).toMatch(/sre › release[^]*go back to 2\.3\.9[^]*L3/);
    await tabTo('Approve');

    await textOf(page).toMatch(/web shop\s+Approved/);
    expect((await office.onduty.list('approvals'))[0]).toMatchObject({ settledBy: 'mia' });
  });

  test("a subtask's question is answered, and a long artifact opens whole", async () => {
    const page = await asManager('tasks');
    await textOf(page).toMatch(/Plan the spring menu\s+Has a question/);
    await page.getByRole('link', { name: 'Plan the spring menu' }).click();
    await answer(row(page, 'two new shops?'), 'Answer', 'Yes, both');

    await page.locator('summary', { hasText: 'orders.csv' }).first().click();
    await textOf(page).toContain('Example shop 200,1393');
  });

  test('an approval is sent back, and another rejected', async () => {
    await office.say('sam', '@sre release version 3 of the till');
    await office.say('sam', '@sre release version 4 of the scales');
    const page = await asManager('approvals');

    await answer(row(page, 'of the till'), 'Send back', 'Not on a Friday');
    await textOf(page).toMatch(/of the till\s+Sent back\s+Not on a Friday/);
    await answer(row(page, 'of the scales'), 'Reject');
    await textOf(page).toMatch(/of the scales\s+Rejected/);
  });

  describe('no answer lands on a request that was not seen', () => {
    const statusesOf = async (what) =>
      (await office.onduty.list('approvals'))
        .filter(({ subject }) => subject.action?.title.includes(what))
        .map(({ status }) => status);

    /** Two requests whose cards are alike, so that one's buttons fit the other's place. */
    async function twoWaiting(what) {
      for (const version of [5, 6]) await office.say('sam', `@sre release ${version} of ${what}`);
      const page = await asManager('approvals', { viewport: { width: 1280, height: 1800 } });
      const [first, second] = [row(page, `5 of ${what}`), row(page, `6 of ${what}`)];
      await button(first, 'Approve').hover();
      return { page, first, second };
    }

    /** Its answer comes after any that a stray press has sent. */
    async function reject(card) {
      await answer(card, 'Reject');
      await card.getByText('Rejected').waitFor();
    }

    test.each([
      ['a double click', 'the kettle', 2],
      ['a second click', 'the oven', 1],
    ])('by %s that comes after the first is settled', async (_, what, clickCount) => {
      const { page, first, second } = await twoWaiting(what);
      const press = async (options) => {
        await page.mouse.down(options);
        await page.mouse.up(options);
      };
      await press();
      await first.getByText('Approved').waitFor();
      await press({ clickCount });
      await button(second, 'Approve').and(page.locator('[aria-disabled=false]')).waitFor();
      await press({ clickCount });

      await reject(second);
      expect(await statusesOf(what)).toEqual(['approved', 'rejected']);
    });

    test('by a key that is held down, or half of a double click that began elsewhere', async () => {
      const { page, first, second } = await twoWaiting('the fridge');
      await button(first, 'Reject').focus();
      await page.keyboard.down('Enter');
      await first.getByRole('textbox').waitFor();
      await button(second, 'Approve').focus();
      await page.keyboard.down('Enter');
      await page.keyboard.up('Enter');
      await button(second, 'Approve').hover();
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });

      await button(first, 'Never mind').click();
      for (const card of [first, second]) await reject(card);
      expect(await statusesOf('the fridge')).toEqual(['rejected', 'rejected']);
    });

    test('in a list that changes under the pointer', async () => {
      const { page, first, second } = await twoWaiting('the lift');
      const { code } = (await office.onduty.list('approvals')).at(-2);
      await office.say('mia', `reject ${code}`);
      await first.getByText('Rejected').waitFor();
      await page.mouse.down();
      await page.mouse.up();

      await reject(second);
      expect(await statusesOf('the lift')).toEqual(['rejected', 'rejected']);
    });
  });

  test('an approval says where the result will go', async () => {
    await office.post('tasks', {
      user_goal: 'Release the price list',
      assigned_to: 'sre',
      operations: ['release'],
      channel: { channel: 'webhook', conversation: 'sam' },
    });
    const page = await asManager('approvals');
    await textOf(page).toMatch(/price list[^]*Result goes to\s+webhook:sam/);
    await answer(row(page, 'price list'), 'Reject');
    await textOf(page).toMatch(/price list\s+Rejected/);
  });

  test('a task is added to, and called off', async () => {
    const task = { task_id: 'attic', user_goal: 'Search the attic', assigned_to: 'archivist' };
    await office.post('tasks', task);
    const page = await asManager('tasks/attic');

    await answer(page, 'Add to it', 'And the cellar');
    await page.locator('form').waitFor({ state: 'detached' });
    expect(JSON.stringify(await office.onduty.list('events'))).toContain('And the cellar');
    await answer(page, 'Call it off', 'It turned up');
    await expect
      .poll(() => office.onduty.get('/v1/employees/ada/tasks/attic'))
      .toMatchObject({ status: 'cancelled' });
  });

  test('a write of unknown outcome is run again, and then said to have worked', async () => {
    await office.post('tasks', { task_id: 'lamp', user_goal: 'Fit a lamp', assigned_to: 'fitter' });
    const task = () => expect.poll(() => office.onduty.get('/v1/employees/ada/tasks/lamp'));
    const breakOff = async () => {
      const env = { ONDUTY_DRAIN_SECONDS: '0' };
      const worker = office.site.run('cli', ['worker', '--pool', 'workshop'], { env });
      await task().toMatchObject({ status: 'supervising' });
      worker.signal('SIGTERM');
      await worker.exited;
      await task().toMatchObject({ status: 'need_confirmation' });
    };
    await breakOff();
    const page = await asManager('tasks/lamp');

    await answer(page, 'Run it again');
    await breakOff();
    await task().toMatchObject({ attempts: [{}, {}] });
    await button(page, 'It worked').click();
    await task().toMatchObject({ status: 'completed' });
  });

  test('a routine is on the timeline, is tried dry, is run, and is paused', async () => {
    const page = await asManager('today');
    await textOf(page).toMatch(/18:00\s+Closing brief/);
    await page.getByRole('link', { name: 'Closing brief' }).click();

    await button(page, 'Dry run').click();
    await textOf(page, '.rows').toMatch(/Dry run\s+Closing brief[^]*oolong/);
    expect((await office.onduty.list('outbox')).filter(({ kind }) => kind === 'brief')).toEqual([]);
    await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
    await button(page, 'Run now').click();
    await textOf(page, '.rows').toMatch(/Delivered|Nothing to say/);

    await button(page, 'Pause').click();
    await button(page, 'Resume').waitFor();
    await page.locator('.rows').getByRole('link', { name: 'Why?' }).first().click();
    await textOf(page).toMatch(
      /A run of “closing” came up[^]*Ada read “promises”[^]*The run ended/,
    );
  });

  test('a dead letter is resent, and a held one dismissed', async () => {
    await office.post('notifications', { to: 'kim', text: 'For next week', afterSeconds: 600_000 });
    office.phones.closed.clear();
    const page = await asManager('outbox');

    await button(row(page, 'Not delivered'), 'Resend').click();
    await expect
      .poll(() => office.phones.received)
      .toContainEqual(
        expect.objectContaining({
          conversation: 'kim',
          text: 'The price list for spring is ready.',
        }),
      );
    await answer(row(page, 'It is meant for later'), 'Dismiss');
    await sent('For next week').toMatchObject({ status: 'dismissed' });
  });

  test("the installation's incident is shown after the link, and not to a manager's own token", async () => {
    const page = await asManager('today');
    // Grafana's link, which names no employee.
    await page.goto(`${office.url}/#//incidents`);
    await answer(row(page, 'No worker serves the pool basement'), 'Acknowledge');
    await textOf(page).toMatch(/basement\s+Acknowledged/);

    const own = await withToken(await office.tokenOf('mia'), '#/ada/incidents');
    await own.locator('.page:not(:has(.loading))').waitFor();
    await textOf(own).not.toContain('basement');
  });

  test('a search finds what was said, and says where', async () => {
    const page = await asManager('search');
    await page.getByRole('searchbox').fill('forecasts');
    await page.keyboard.press('Enter');
    await textOf(page).toMatch(/Should the forecast include[^]+Direct chat/);
  });

  test('a proposed policy shows its difference, and becomes history', async () => {
    const page = await asManager('policy');
    await textOf(page).toMatch(/budgets › day › tokens\s+From\s+10,000,000\s+To\s+750,000/);
    await button(page, 'Approve').click();
    await textOf(page).toMatch(/Version 2\s+Mia Example/);
  });

  test('a proposed policy names the requests that it would void', async () => {
    await office.say('sam', '@sre release 7 of the sign');
    const { code } = (await office.onduty.list('approvals')).at(-1);
    const { version, policy } = await office.onduty.get('/v1/employees/ada/policy');
    const change = { policy: { ...policy, allowAgents: ['analyst'] }, basedOn: version };
    await office.onduty.request('PUT', '/v1/employees/ada/policy', change);
    await textOf(await asManager('policy')).toContain(`voids these waiting requests: ${code}`);
  });

  test('a memory is added, corrected and forgotten', async () => {
    const page = await asManager('memories');
    await answer(page, 'Add a preference', 'I like short answers');
    await answer(row(page, 'short answers'), 'Correct', 'I like very short answers');
    await page.locator('form').waitFor({ state: 'detached' });
    await answer(row(page, 'very short answers'), 'Forget');
    await textOf(page).not.toContain('short answers');
  });

  test('the employee is paused and resumed, and the language and theme are kept', async () => {
    const page = await asManager('today');
    await button(page, 'Pause Ada').click();
    await textOf(page).toContain('Paused. No task starts');

    await button(page, 'Dark').click();
    await button(page, '中文').click();
    await page.reload();
    await button(page, '恢复 Ada').click();
    await textOf(page, '.standing').toBe('值班中');
    expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe(
      'rgb(21, 24, 23)',
    );
  });
});
