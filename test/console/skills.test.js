import { LLMock } from '@copilotkit/aimock';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../support/processes.js';
import { accessibilityFaults, launchBrowser, openPage, visit } from './browser.js';
import { openOffice } from './office.js';

const SKILL = {
  type: 'SAVE_SKILL',
  name: 'release',
  description: 'Use when anybody says release.',
  instructions: '1. Check the tests\n2. Write the <b>notes</b>\n3. Have sre release it',
  keywords: ['release'],
};

async function officeWithModel(proposal) {
  const mock = new LLMock({ host: '127.0.0.1', port: 0 });
  const toolCalls = [{ name: 'decide', arguments: JSON.stringify(proposal) }];
  mock.on({ model: 'main' }, { toolCalls });
  await mock.start();
  onTestFinished(() => mock.stop());

  const office = await openOffice();
  onTestFinished(() => office.close());
  const model = { provider: 'openai', model: 'main', baseUrl: `${mock.url}/v1` };
  await office.site.writeEmployee('ada', { ...office.config, model });
  await until('the model', () => office.onduty.output.includes('ada now runs version 2'));
  return office;
}

test('a skill is read whole, approved and removed', async () => {
  const office = await officeWithModel({ decision: 'REPLY', actions: [SKILL] });
  const inGroup = { conversation: 'team', group: true, mentioned: true };
  await office.say('sam', 'From now on, when anybody says release, do these steps', inGroup);

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openPage(browser, office.link());
  const shown = () => expect.poll(() => page.locator('main').innerText());
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await page.locator('.workspace').waitFor();

  await visit(page, 'approvals');
  await shown().toContain(SKILL.instructions);
  await press('Approve');
  await shown().toContain('Approved');

  await visit(page, 'skills');
  await page.getByText('Whole text').click();
  await shown().toContain(SKILL.instructions);
  expect(await accessibilityFaults(page)).toEqual([]);
  await press('Remove');
  await page.locator('form').getByRole('button', { name: 'Remove' }).click();
  await shown().toContain('No skills yet');
  expect(page.faults).toEqual([]);
});
