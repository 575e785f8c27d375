import { once } from 'node:events';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { LLMock } from '@copilotkit/aimock';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';
import { dataIn } from '../support/team.js';

const EXAMPLE = new URL('../../examples/team/lead', import.meta.url);
const THREAD = { conversation: 'releases', group: true, mentioned: true, thread: 'friday' };

const QUESTION = {
  decision: 'ASK_HUMAN',
  actions: [{ type: 'SEND_MESSAGE', content: 'Which version should go out?' }],
};
const PLAN = {
  decision: 'CREATE_TASK',
  actions: [
    {
      type: 'CREATE_TASK',
      title: 'Release 2.4.0',
      subtasks: [
        { key: 'scope', title: 'Check the changes in 2.4.0', assigned_to: 'product' },
        { key: 'quality', title: 'Check the tests of 2.4.0', assigned_to: 'test' },
        {
          title: 'Roll out 2.4.0',
          assigned_to: 'sre',
          operations: ['release'],
          depends_on: ['scope', 'quality'],
        },
      ],
    },
  ],
};

const CHECKS = {
  type: 'CREATE_TASK',
  title: 'Can 2.3.2 ship?',
  subtasks: [
    { title: 'Check the changes in 2.3.2', assigned_to: 'product' },
    { title: 'Check the tests of 2.3.2', assigned_to: 'test' },
  ],
};
const proposals = [QUESTION, PLAN, { decision: 'CREATE_TASK', actions: [CHECKS] }];

/** What a model would make of a request's results. */
function reviewOf({ steps }) {
  const isFrom = (name) => steps.some(({ executor }) => executor === name);
  if (steps.some(({ result }) => result?.includes('Ask the archive')) && !isFrom('archive')) {
    const task = { type: 'CREATE_TASK', title: 'Find the run of 2.3.2', assigned_to: 'archive' };
    return { decision: 'CREATE_TASK', actions: [task] };
  }
  if (!steps.every(({ result }) => result)) return { decision: 'WAIT' };
  const content = isFrom('archive') ? 'Not yet: two tests failed.' : 'It is ready.';
  return { decision: 'REPLY', actions: [{ type: 'SEND_MESSAGE', content }] };
}

const GITHUB_TOKEN = 'only-the-proxy-has-this';
const RUNS = [
  { name: 'Lint', conclusion: 'success', head_branch: 'main' },
  { name: 'Deno', conclusion: 'failure', head_branch: 'main', html_url: 'https://example.com/7' },
];
const github = createServer(({ url, headers }, response) => {
  if (headers.authorization !== `Bearer ${GITHUB_TOKEN}`) response.writeHead(401).end();
  else if (!url.startsWith('/repos/nats-io/nats.js/actions/runs?')) response.writeHead(404).end();
  else response.end(JSON.stringify({ workflow_runs: RUNS }));
});

let site, mock, onduty;

/** The example as it ships, with some more keys, and a stand-in for GitHub. */
async function hire(id, more) {
  const folder = join(site.env.ONDUTY_EMPLOYEES_DIR, id);
  const webhook = { url: site.sink.url, secret: '${WEBHOOK_SECRET}' };
  const keys = Object.entries({
    channels: { webhook },
    calendar: { country: 'none' },
    inbox: { settle: '0s' },
    outbox: { quietHours: false },
    ...more,
  });
  await cp(EXAMPLE, folder, { recursive: true });
  const file = join(folder, 'employee.yaml');
  const yaml = (await readFile(file, 'utf8'))
    .replace('https://', 'http://')
    .replaceAll('api.github.com', `127.0.0.1:${github.address().port}`);
  await writeFile(
    file,
    yaml + keys.map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join(''),
  );
}

beforeAll(async () => {
  mock = new LLMock({ host: '127.0.0.1', port: 0 });
  mock.on({ model: 'main' }, ({ messages }) => {
    const text = messages.find(({ role }) => role === 'user').content;
    const { request } = dataIn({ messages: [{ text }] });
    const proposal = request ? reviewOf(request) : proposals.shift();
    return { toolCalls: [{ name: 'decide', arguments: JSON.stringify(proposal) }] };
  });
  await mock.start();

  await once(github.listen(0, '127.0.0.1'), 'listening');
  site = await createSite([]);
  site.env.GITHUB_TOKEN = GITHUB_TOKEN;
  await hire('lead', { model: { provider: 'openai', model: 'main', baseUrl: `${mock.url}/v1` } });
  await hire('plain');
  onduty = await site.start();
});

afterAll(async () => {
  await site?.close();
  await mock?.stop();
  github.close();
});

function delivered(text) {
  return until(`a message with "${text}"`, () =>
    site.sink.deliveries.find((delivery) => delivery.text.includes(text)),
  );
}

it('takes a release through a question, subtasks, an approval and a crash to one summary', async () => {
  const write = (text, where) => onduty.write(text, { employee: 'lead', ...where });
  const list = (what) => onduty.list(what, 'lead');

  const { traceId } = await (await write('Get the release out', THREAD)).json();
  await delivered('Which version should go out?');
  expect(await list('tasks')).toEqual([]);
  await write('2.4.0', THREAD);

  const { code } = await until('the approval', async () => (await list('approvals'))[0]);
  await until('the manager to be asked', () => site.sink.ofKind('approval')[0]);
  const [waiting] = await list('tasks');
  expect(waiting.subtasks).toMatchObject([
    { executor: 'product', status: 'completed' },
    { executor: 'test', status: 'completed' },
    { executor: 'sre', status: 'need_confirmation', autonomy_level: 'L3', attempts: [] },
  ]);
  const [product, test] = waiting.subtasks.map(({ attempts }) => attempts[0]);
  expect(test.offeredAt < product.endedAt && product.offeredAt < test.endedAt).toBe(true);

  await onduty.kill();
  onduty = await site.start();
  await write(`approve ${code}`);

  const summary = await until('the summary', () => site.sink.ofKind('result')[0]);
  expect(summary).toMatchObject({ conversation: 'releases', thread: 'friday' });
  expect(summary.text).toMatch(/^Done: Release 2\.4\.0\nIt is ready/);
  expect(summary.text).toMatch(/2 of 2 changes.*308 tests passed.*rollout of 2\.4\.0/s);
  await until(
    'the promise to be kept',
    async () => (await list('commitments'))[0].status === 'fulfilled',
  );
  expect(site.sink.ofKind('result').filter(({ attachments }) => !attachments)).toHaveLength(1);

  const [project] = await list('tasks');
  expect(project.subtasks.map(({ attempts }) => attempts.length)).toEqual([1, 1, 1]);
  expect(project.conclusion.artifacts.map(({ name }) => name)).toEqual([
    'release-notes.md',
    'test-results.json',
    'rollout.md',
  ]);
  const story = (await list('events')).filter(
    ({ type, data }) => /^(task|attempt|work|approval)\./.test(type) || data.kind === 'result',
  );
  expect(new Set(story.map((event) => event.traceId))).toEqual(new Set([traceId]));
  expect(mock.getRequests()).toHaveLength(4);
});

it('gives failed work to the expert that it points to, and reports the disagreement', async () => {
  await onduty.write('Can 2.3.2 ship?', { employee: 'lead' });
  expect((await delivered('Not yet')).text).toMatch(
    /test \(failed\).*archive \(done\).*They disagree on ready_to_ship. product: yes; archive: no/s,
  );
  const { subtasks } = await until('the record', async () =>
    (await onduty.list('tasks', 'lead')).find(({ conclusion }) =>
      conclusion?.answer?.startsWith('Not'),
    ),
  );
  expect(subtasks.map(({ attempts }) => attempts.length)).toEqual([1, 1, 1]);
});

it("works by keywords and names with no model, and passes an expert's question on", async () => {
  const write = (text) => onduty.write(text, { employee: 'plain' });
  await write('Write the changelog for 2.5.0');
  await delivered('2 of 2 changes in 2.5.0');
  await write('Run the tests');
  await delivered('Which version do you mean?');
  await write('2.5.0');
  expect((await delivered('315 tests passed and 1 failed')).text).toContain('rounds to the cent');
  await write('线上情况怎么样');
  await delivered('billing 2.3.1 has 3 of 3 replicas healthy');
  await write('How are the builds?');
  expect((await delivered('1 of the last 2 runs')).text).toContain('Deno failed on main');

  await write('@sre release 2.4.0');
  const approval = await until(
    'the approval',
    async () => (await onduty.list('approvals', 'plain'))[0],
  );
  expect(approval.subject.action).toMatchObject({ executor: 'sre', operations: ['release'] });
});
