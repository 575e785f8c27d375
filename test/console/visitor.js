import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { accessibilityFaults, launchBrowser, openPage, PHONE, visit } from './browser.js';

export const textOf = (within) => expect.poll(() => within.innerText());
export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const link = (within, name) => within.getByRole('link', { name, exact: true });
export const row = (page, text) =>
  page.locator('.rows > li, article').filter({ hasText: text }).first();

/** Presses a button that asks first, and answers it. */
export async function answer(within, name, words) {
  await button(within, name).click();
  if (words) await within.getByRole('textbox').fill(words);
  await button(within.locator('form'), name).click();
}

/** One browser and one office for a file's tests. */
export function shareOffice(open) {
  let browser;
  const shared = {};
  beforeAll(async () => {
    browser = await launchBrowser();
    shared.office = await open();
  });
  afterAll(() => Promise.all([browser?.close(), shared.office?.close()]));

  /** The main part of a view, as somebody with a token of their own sees it. */
  shared.as = async (person, view, options) => {
    const { office } = shared;
    const page = await openPage(browser, office.url, { timezoneId: office.zone, ...options });
    onTestFinished(async () => {
      await page.context().close();
      expect(page.faults).toEqual([]);
    });
    // Nobody is reported present, so that messages keep going to the phones.
    await page.route('**/presence*', (route) => route.fulfill({ status: 204 }));
    await page.locator('form input').fill(await office.tokenOf(person));
    await page.keyboard.press('Enter');
    await page.locator('.workspace').waitFor();
    await visit(page, view);
    return page.locator('main');
  };

  shared.statusFor = async (person, path) => {
    const { office } = shared;
    const headers = { authorization: `Bearer ${await office.tokenOf(person)}` };
    return (await fetch(`${office.url}/v1/employees/ada/${path}`, { headers })).status;
  };
  return shared;
}

/** With all that can be unfolded, it is accessible on a desk, and in the dark on a phone. */
export async function expectUsable(main) {
  const page = main.page();
  const desk = page.viewportSize();
  await main.locator('details').evaluateAll((all) => all.forEach((one) => (one.open = true)));
  await page.locator('.page:not(:has(.loading))').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.setViewportSize(PHONE.viewport);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await main.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await page.setViewportSize(desk);
  await page.emulateMedia({ colorScheme: 'light' });
}
