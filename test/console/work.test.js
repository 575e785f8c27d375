import { fileURLToPath } from 'node:url';
import { LLMock } from '@copilotkit/aimock';
import { afterAll, expect, test } from 'vitest';
import { until } from '../support/processes.js';
import { visit } from './browser.js';
import { openOffice } from './office.js';
import { answer, button, expectUsable, link, row, shareOffice, textOf } from './visitor.js';

const CODER = [process.execPath, fileURLToPath(new URL('coder.js', import.meta.url))];
const ANSWER = 'About **95 °C**, or `203 °F`.';

const mock = new LLMock({ host: '127.0.0.1', port: 0 });
afterAll(() => mock.stop());

/** It searches once, and then answers. */
async function startModel() {
  const usage = { prompt_tokens: 250, completion_tokens: 50, total_tokens: 300 };
  const calling = (name, given) => ({
    usage,
    toolCalls: [{ name, arguments: JSON.stringify(given) }],
  });
  const reply = { decision: 'REPLY', actions: [{ type: 'SEND_MESSAGE', content: ANSWER }] };
  mock.on({ model: 'main' }, ({ messages }) =>
    messages.some(({ role }) => role === 'tool')
      ? calling('decide', reply)
      : calling('search_history', { query: 'oolong water' }),
  );
  await mock.start();
  return { provider: 'openai', model: 'main', baseUrl: `${mock.url}/v1` };
}

const shared = shareOffice(() =>
  openOffice({ ONDUTY_WATCHDOG_PATIENCE: '12s' }, (config) => {
    const { closing } = config.routines;
    const blog = { kind: 'feed', url: new URL('feed.xml', config.channels.webhook.url).href };
    const coder = { kind: 'command', command: CODER, description: 'Edits the shop', level: 'L0' };
    return {
      ...config,
      destinations: { shopfloor: { channel: 'webhook', conversation: 'c-8817' } },
      executors: { ...config.executors, coder },
      routines: {
        closing: { ...closing, sources: { ...closing.sources, blog } },
        standup: { title: 'Stand-up', cron: '0 20 * * *', collect: { question: 'What is next?' } },
      },
    };
  }),
);
const { as, statusFor } = shared;

test('an incident shows its message, and the story of a resend begins with the first try', async () => {
  const { post, phones } = shared.office;
  phones.closed.add('c-8817');
  await post('notifications', {
    to: 'shopfloor',
    text: 'The **spring** list is [ready](https://example.com/tea).',
  });
  const main = await as('mia', 'incidents');
  const incident = row(main, 'A message was not delivered');
  const message = incident.locator('.rows > li');
  await textOf(message).toMatch(
    /To shopfloor\s+Not delivered\s+The spring list is ready \(example\.com\)\.[^]*404/,
  );
  await expectUsable(main);

  phones.closed.clear();
  await button(message, 'Resend').click();
  await textOf(incident).toContain('Over');
  await visit(main.page(), 'outbox');
  await link(row(main, /Sent\s*The spring list/), 'Why?').click();
  await textOf(main).toMatch(
    /administrator asked to[^]*wrote to shopfloor:\s+The spring list[^]*given up[^]*Mia Example asked to[^]*to shopfloor again[^]*It arrived/,
  );
  await textOf(main).not.toMatch(/\*\*|c-8817/);
  await expectUsable(main);

  await visit(main.page(), 'incidents');
  await incident.getByText('The messages that it is about').click();
  await textOf(message).toMatch(/To shopfloor\s+Resent/);
  await link(message, 'Why?').click();
  await textOf(main).toMatch(/given up[^]*to shopfloor again[^]*It arrived/);
});

test('the story of a memory has every correction, from the first wording', async () => {
  const main = await as('mia', 'memories');
  await answer(main, 'Add a preference', 'I like green tea');
  for (const [old, next] of [
    ['green', 'black'],
    ['black', 'white'],
  ]) {
    await main.locator('form').waitFor({ state: 'detached' });
    await answer(row(main, `${old} tea`), 'Correct', `I like ${next} tea`);
  }
  await main.locator('form').waitFor({ state: 'detached' });
  await link(row(main, 'white tea'), 'Why?').click();
  await textOf(main).toMatch(/green tea[^]*corrected[^]*black tea[^]*corrected[^]*white tea/);
});

test('a task shows its progress, its changes so far, and the words of whoever answered', async () => {
  await shared.office.say('sam', '@coder raise the price of oolong');
  const main = await as('sam', 'tasks');
  await link(main, 'raise the price of oolong').click();
  await textOf(main).toMatch(/changed so far\s+src\/prices\.js \+1 −1[^]*Running the tests/i);
  await textOf(main.locator('.difference .added')).toBe('+export const oolong = 32;');

  await answer(main, 'Answer', 'No, drop it');
  await textOf(main).toMatch(
    /price of oolong is raised[^]*What it changed[^]*Sam answered\s+No, drop it/i,
  );
  await expectUsable(main);
});

test("a task names who steered and cancelled it, and keeps the manager's words from a member", async () => {
  const { say, onduty } = shared.office;
  await say('sam', '@archivist search the attic');
  const { id } = (await onduty.list('tasks')).at(-1);
  const [own, managers] = [await as('sam', `tasks/${id}`), await as('mia', `tasks/${id}`)];
  await answer(own, 'Add to it', 'And the cellar');
  await answer(managers, 'Add to it', 'Not the safe');
  await managers.locator('form').waitFor({ state: 'detached' });
  await answer(managers, 'Call it off', 'It turned up');

  await textOf(managers).toMatch(
    /Sam added to it\s+And the cellar[^]*Mia Example added to it\s+Not the safe/,
  );
  await textOf(own).toMatch(
    /And the cellar[^]*Mia Example added to it[^]*Mia Example called it off[^]*It turned up/,
  );
  await textOf(own).not.toContain('Not the safe');
  expect(await statusFor('kim', `console/tasks/${id}/activity`)).toBe(404);
});

test('the list of routines says that a source was missing, and that the employee is paused', async () => {
  const { post, say } = shared.office;
  await say('mia', 'remind me at 3pm to order cups');
  await post('routines/closing/run');
  const main = await as('mia', 'routines');
  const brief = row(main, 'Closing brief');
  await textOf(brief).toMatch(/Active[^]*Next:[^]*Delivered, 1 source missing[^]*read all of blog/);

  await post('pause');
  await textOf(brief).toContain('Paused with Ada');
  await textOf(brief).not.toMatch(/Active|Next:/);
  await expectUsable(main);
  await link(main, 'Closing brief').click();
  await textOf(main).toMatch(/Paused with Ada[^]*Delivered, 1 source missing/);
  await post('resume');
  await visit(main.page(), 'today');
  await textOf(main).toMatch(/Closing brief\s+Delivered, 1 source missing/);
});

test('a stand-up is on the timeline when people are asked, and can be run but not tried dry', async () => {
  const main = await as('mia', 'today');
  await textOf(main).toMatch(/19:00\s+Stand-up[^]*every day at 20:00/);

  await link(main, 'Stand-up').click();
  await button(main, 'Run now').waitFor();
  expect(await button(main, 'Dry run').count()).toBe(0);
});

test("a turn's story shows its look-up, and its answer as a chat would", async () => {
  const { site, config, onduty, say } = shared.office;
  await site.writeEmployee('ada', { ...config, model: await startModel() });
  await until('the model', () => onduty.output.includes('ada now runs version 2'));
  await say('sam', 'How hot should the water be for oolong?');
  const { id, text } = (await onduty.list('outbox')).findLast(({ kind }) => kind === 'reply');
  expect(text).toBe(ANSWER);

  const main = await as('mia', `why/${id}`);
  await textOf(main).toMatch(/consulted a search of what was said\.\s+query\s+oolong water/);
  await textOf(main).toContain('About 95 °C, or 203 °F.');
  await expectUsable(main);
});

test('spending is a chart and tables, which count a running total once, for the manager alone', async () => {
  const main = await as('mia', 'spending');
  const byCause = main.getByRole('table', { name: 'By cause' });
  await textOf(byCause).toMatch(
    /Conversations\s+600\s+23%\s+Tasks\s+2,000\s+77%\s+Routines\s+0[^]*Total\s+2,600/,
  );
  await textOf(main.getByRole('table', { name: 'By day' })).toMatch(/2,600\s+600\s+2,000\s+0\s+0$/);
  await main.getByRole('img', { name: /The most was 2,600/ }).waitFor();
  await expectUsable(main);

  await button(main, 'Money').click();
  await button(main, '7 days').click();
  await expect.poll(() => main.locator('.bars > div').count()).toBe(7);
  await textOf(byCause).toMatch(/Tasks\s+0\.20\s+100%/);

  await textOf(await as('sam', 'spending')).toContain('not yours to see');
  expect(await statusFor('sam', 'spending')).toBe(403);
  expect(await statusFor('mia', 'spending?days=0')).toBe(400);
});
