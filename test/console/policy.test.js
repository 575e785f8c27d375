import { expect, test } from 'vitest';
import { until } from '../support/processes.js';
import { openOffice } from './office.js';
import { answer, button, expectUsable, link, row, shareOffice, textOf } from './visitor.js';

const withRelease = (config, changes) => {
  const { sre } = config.executors;
  const operations = { ...sre.operations, release: { ...sre.operations.release, ...changes } };
  return { ...config, executors: { ...config.executors, sre: { ...sre, operations } } };
};

const shared = shareOffice(() =>
  openOffice({}, (config) => ({
    ...withRelease(config, { allow: ['sam'] }),
    destinations: { shopfloor: { channel: 'webhook', conversation: 'c-8817' } },
    fromChat: { allow: ['news.example.com'] },
  })),
);
const { as, statusFor } = shared;

const edit = (changes) =>
  shared.office.site.writeEmployee('ada', { ...shared.office.config, ...changes });
const waitingCard = (main) => main.locator('article.approval', { hasText: 'Change the policy' });

test('a refused request is listed with what was asked and why, for the manager alone', async () => {
  const { office } = shared;
  office.phones.closed.clear();
  await office.say('kim', '@sre release the summer prices');
  const main = await as('mia', 'approvals');
  const told =
    /Kim asked to .*\(sre\)\.\s+release the summer prices\s+Reason\s+“My policy does not let .* Only Sam may\./;
  await textOf(row(main, 'summer prices')).toMatch(told);
  await expectUsable(main);

  await link(row(main, 'summer prices'), 'Why?').click();
  await textOf(main).toMatch(/Kim wrote:[^]*The policy refused it/);
  await textOf(main).toMatch(told);
  await expectUsable(main);

  await textOf(await as('sam', 'approvals')).not.toContain('summer prices');
  expect(await statusFor('sam', 'console/refusals')).toBe(403);
  expect(await statusFor('sam', 'console/file')).toBe(403);
});

test('all that is in force is shown, with durations as the file has them', async () => {
  const main = await as('mia', 'policy');
  await expectUsable(main);
  await textOf(main).toMatch(/Time to approve\s+1d[^]*shopfloor[^]*c-8817[^]*news\.example\.com/);
  await textOf(row(main, 'Runs production')).toMatch(/Only for Sam[^]*timeout\s+15m/);
  await textOf(main).not.toMatch(/\wMs\b|file differs/);
});

test('a proposed change says whose requests it would have judged otherwise', async () => {
  await shared.office.say('sam', '@sre release the new labels');
  const { executors } = withRelease(shared.office.config, { allow: ['kim'] });
  await edit({ executors, approvals: { expiry: '2h' } });
  const main = await as('mia', 'policy');

  await textOf(waitingCard(main)).toMatch(/approvals › expiry\s+From\s+1d\s+To\s+2h/);
  await textOf(waitingCard(main)).toMatch(
    /Kim asked[^]*summer prices\s+Now refused\. It would be sent to Mia Example for approval\.[^]*Sam asked[^]*new labels\s+Now sent to Mia Example for approval\. It would be refused\./,
  );
  await expectUsable(main);
  await answer(waitingCard(main), 'Reject');
  await waitingCard(main).waitFor({ state: 'detached' });
});

test('a line that was rejected is marked, by itself and when another edit brings it back', async () => {
  const main = await as('mia', 'policy');
  await edit({ approvals: { expiry: '3h' } });
  await answer(waitingCard(main), 'Reject', 'Too short');
  await textOf(main).toMatch(
    /file differs from what is in force\s+approvals › expiry\s+In force\s+1d\s+In the file\s+3h\s+Mia Example rejected this line[^“]*“Too short”/i,
  );
  await expectUsable(main);

  await edit({ approvals: { expiry: '3h' }, budgets: { day: { tokens: 750_000 } } });
  const line = (path) => waitingCard(main).locator('.changes > li', { hasText: path });
  await textOf(line('expiry')).toContain('rejected this line');
  await textOf(line('budgets')).toMatch(/750,000$/);
  const asked = await until('the request in chat', () =>
    shared.office.phones.received.find(({ text }) => text.includes('750000')),
  );
  expect(asked.text).toMatch(/"3h" \(turned down before\)\n.*750000\n/);

  await edit({});
  await textOf(main).not.toMatch(/file differs/i);
});

test('a change that was made through the API is named as what the file lacks', async () => {
  const { onduty } = shared.office;
  const { version, policy } = await onduty.get('/v1/employees/ada/policy');
  const change = { policy: { ...policy, fromChat: { allow: [] } }, basedOn: version };
  await onduty.request('PUT', '/v1/employees/ada/policy', change);
  const main = await as('mia', 'policy');
  await button(waitingCard(main), 'Approve').click();
  await textOf(main).toMatch(
    /In the file\s+news\.example\.com\s+The file does not have the change that Mia/,
  );
});

test('an invalid edit shows its error on the open page, until it is mended', async () => {
  const main = await as('mia', 'policy');
  await edit({ approvals: { expiry: 'soonish' } });
  await textOf(main).toMatch(/could not be applied[^]*employee\.yaml.*approvals\.expiry/);
  await expectUsable(main);
  await edit({});
  await textOf(main).not.toContain('could not be applied');
});

test('a settled approval shows what was approved, and leads to its task', async () => {
  await shared.office.say('sam', '@sre release the gift cards. Rollback: withdraw them');
  const main = await as('mia', 'approvals');
  await button(row(main, 'gift cards'), 'Approve').click();
  await link(row(main, 'gift cards'), 'Its task').waitFor();

  const own = await as('sam', 'approvals');
  await row(own, 'gift cards').getByText('What was approved').click();
  await textOf(row(own, 'gift cards')).toMatch(
    /Answered by Mia Example[^]*sre › release[^]*withdraw them/,
  );
  await expectUsable(own);
  await link(row(own, 'gift cards'), 'Its task').click();
  await textOf(own.locator('h1')).toContain('gift cards');
});
