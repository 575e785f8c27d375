import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { visit } from './browser.js';
import { openOffice } from './office.js';
import { answer, button, expectUsable, link, shareOffice, textOf } from './visitor.js';

const AGENT = join(import.meta.dirname, '../../libs/executors/src/acp/agent.fixture.js');

const home = mkdtempSync(join(tmpdir(), 'onduty-coding-'));
afterAll(() => rmSync(home, { recursive: true, force: true }));

const shared = shareOffice(() => {
  const workspace = join(home, 'shop');
  execSync(
    'git init -q shop && git -C shop -c user.name=A -c user.email=a@b commit -qm one --allow-empty',
    { cwd: home },
  );
  const coder = { kind: 'acp', command: [process.execPath, AGENT], workspace, level: 'L1' };
  return openOffice({}, (config) => ({ ...config, executors: { coder } }));
});

test("a coding agent's question is answered, and its command approved for the whole task", async () => {
  const { office, as } = shared;
  const count = join(home, 'count');
  const command = `!outside echo ran >> ${count}`;
  const user_goal = 'Fix the cart\n!say Which branch?';
  await office.post('tasks', { task_id: 'cart', user_goal, assigned_to: 'coder' });

  const main = await as('mia', 'today');
  await link(main, '1 task with a question').click();
  await main.getByRole('link', { name: 'Fix the cart' }).click();
  await textOf(main).toMatch(/Has a question[^]*Which branch\?/);
  await expectUsable(main);
  await answer(main, 'Answer', `The main one\n${command}\n${command}`);

  await visit(main.page(), 'approvals');
  await textOf(main).toContain('echo ran');
  await expectUsable(main);
  await button(main, 'Approve for this task').and(main.locator('[aria-disabled=false]')).click();
  await expect
    .poll(() => office.onduty.get('/v1/employees/ada/tasks/cart'))
    .toMatchObject({ status: 'completed' });
  expect(readFileSync(count, 'utf8')).toBe('ran\nran\n');
  expect(await office.onduty.list('approvals')).toHaveLength(1);
});
