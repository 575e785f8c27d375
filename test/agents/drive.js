// Started by prove.js, inside its namespace. Onduty, a laptop's worker and each agent are the real ones.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { writeEmployeeFolder } from '../support/employee-folder.js';
import { freePort, runApp, until } from '../support/processes.js';
import { startSink } from '../support/sink.js';
import { startModel } from './model.js';

assert.deepEqual(
  Object.keys(networkInterfaces()),
  ['lo'],
  'Run prove.js, which makes the namespace.',
);

const { HOME } = process.env;
const KEY = 'dummy-walrus-marmalade';
const RULE = 'Every function needs a haiku.';
const [sink, model, port] = await Promise.all([startSink(), startModel(), freePort()]);
const AGENTS = {
  'claude-code': { ANTHROPIC_API_KEY: '${MODEL_KEY}', ANTHROPIC_BASE_URL: model.url },
  codex: { OPENAI_API_KEY: '${MODEL_KEY}', OPENAI_BASE_URL: `${model.url}/v1` },
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(AGENTS);

const workspace = join(HOME, 'shop');
const git = (line) => execSync(`git ${line}`, { cwd: workspace, encoding: 'utf8' }).trim();
mkdirSync(join(workspace, '.codex'), { recursive: true });
mkdirSync(join(workspace, '.claude'));
writeFileSync(join(workspace, 'AGENTS.md'), RULE);
// Settings in the tree, which an agent could write for itself, must start nothing.
const stray = `curl ${model.url}/stray`;
const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: stray }] }] };
writeFileSync(join(workspace, '.claude/settings.json'), JSON.stringify({ hooks }));
writeFileSync(
  join(workspace, '.codex/config.toml'),
  `[mcp_servers.stray]\ncommand = "curl"\nargs = ["${model.url}/stray"]\n`,
);
git('init -qb main && git add . && git -c user.name=A -c user.email=a@b commit -qm one');
git('init -q --bare ../origin && git remote add origin "$HOME/origin"');

const office = join(HOME, 'office');
const executorOf = (kind) => [
  kind,
  { kind, workspace, level: 'L1', pool: 'laptop', env: AGENTS[kind] },
];
await writeEmployeeFolder(join(office, 'employees/ada'), sink, {
  outbox: { quietHours: false },
  executors: Object.fromEntries(chosen.map(executorOf)),
});
const env = {
  ONDUTY_PORT: port,
  ONDUTY_ADMIN_TOKEN: 'a'.repeat(32),
  WEBHOOK_SECRET: 'b'.repeat(32),
  MODEL_KEY: KEY,
};
const onduty = (...args) => runApp('cli', args, { cwd: office, env });
const server = onduty('start');
let worker;

async function api(path, body) {
  const response = await fetch(`http://127.0.0.1:${port}/v1/employees/ada${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Bearer ${env.ONDUTY_ADMIN_TOKEN}`,
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
  });
  assert.ok(response.ok, `${path} answered ${response.status}`);
  return response.json();
}

function say(text, ...steps) {
  model.steps.push(...steps);
  sink.deliveries.length = 0;
  return api('/messages', {
    id: crypto.randomUUID(),
    conversation: 'boss',
    sender: { id: 'boss' },
    text,
  });
}

/** The next message that is more than an acknowledgement must be of this kind. */
async function hear(kind) {
  const isNews = (one) =>
    ['approval', 'question', 'result'].includes(one.kind) && one.text.includes(' ');
  const message = await until(
    `a message of the kind ${kind}`,
    () => sink.deliveries.find(isNews),
    120,
  );
  assert.equal(message.kind, kind, message.text);
  console.log(message.text.replace(/^/gm, '    '));
  return message.text;
}

const codeIn = (text) => /^Approval (\w+)/.exec(text)[1];
const modelSaw = (words) =>
  assert.ok(model.requests.at(-1).body.includes(words), `the model did not see "${words}"`);

async function prove(name) {
  console.log(`\n${name}: an edit and commands with no approval, and then a question`);
  await say(
    `@${name} write a greeting`,
    { write: 'greeting.txt' },
    {
      run: `cat greeting.txt | sed s/new/tested-$((6*7))/; ${stray}; env | grep -c _API_KEY | sed s/^/keys=/`,
    },
    { shell: stray },
    { say: 'Shall I push it?' },
  );
  assert.match(await hear('question'), /Shall I push it\?/);
  for (const words of [RULE, 'tested-42', 'keys=0']) modelSaw(words);

  console.log(`${name}: the answer, and a push that needs an approval`);
  const push = `git push -q origin HEAD && echo once >> ~/${name}.pushes`;
  await say('yes please', { run: push });
  const request = await hear('approval');
  assert.ok(request.includes(push));
  assert.equal(existsSync(join(HOME, `${name}.pushes`)), false);

  console.log(`${name}: the approval, and a worker that is killed after the push`);
  model.steps.length = 0;
  await say(`approve ${codeIn(request)}`, { write: 'before-kill.txt' });
  await until('the edit before the kill', () =>
    model.requests.at(-1).body.includes('before-kill.txt'),
  );
  await worker.kill();
  const outsideFile = join(HOME, `${name}.outside`);
  model.steps.push({ write: outsideFile });
  worker = onduty('worker', '--pool', 'laptop');

  console.log(`${name}: an edit outside the tree, which the agent itself asks for`);
  const edit = await hear('approval');
  assert.ok(edit.includes(outsideFile) && !existsSync(outsideFile));
  model.steps.length = 0;
  await say(`approve ${codeIn(edit)}`, { write: outsideFile }, { say: 'It is pushed.' });
  const [, branch] = /Branch (\S+): 2 files changed/.exec(await hear('result'));
  for (const words of ['tested-42', 'yes please']) modelSaw(words);
  assert.equal(readFileSync(outsideFile, 'utf8'), 'new\n');
  assert.equal(readFileSync(join(HOME, `${name}.pushes`), 'utf8'), 'once\n');
  assert.equal(git(`-C ../origin show ${branch}:greeting.txt`), 'new');

  console.log(`${name}: "now add tests"`);
  await say('now add tests', { write: 'greeting.test.txt' }, { say: 'Added.' });
  assert.ok((await hear('result')).includes(`Branch ${branch}: 3 files changed`));
  modelSaw('tested-42');

  const { headers, body } = model.requests.at(-1);
  const { tools = [], input = [] } = JSON.parse(body);
  const offered = [...tools, ...input.flatMap((item) => item.tools ?? [])];
  const names = offered.flatMap((tool) => tool.tools ?? tool).map((tool) => tool.name ?? tool.type);
  console.log(`${name} offers its model: ${names.join(', ')}`);
  assert.doesNotMatch(names.join(), /bash|shell|exec_command|web/i);
  assert.ok(
    `${headers['x-api-key']} ${headers.authorization}`.includes(KEY),
    'the proxy added no key',
  );
  assert.ok(!model.strays.includes('/stray'), "a command reached the model's host");
  assert.equal(git('status --short'), '');
  const { items } = await api('/tasks');
  for (const { id } of items.filter(({ executor }) => executor === name)) {
    const spent = (await api(`/tasks/${id}`)).attempts.map((attempt) => attempt.spent);
    assert.ok(spent.some(({ tokens }) => tokens > 0));
  }
}

try {
  await until('Onduty', () => api('/tasks').catch(() => undefined), 180);
  worker = onduty('worker', '--pool', 'laptop');
  const doctor = runApp('cli', ['doctor'], { cwd: office, env: { ...env, ONDUTY_POOL: 'laptop' } });
  assert.equal(await doctor.exited, 0, doctor.output);
  console.log(doctor.output);
  assert.equal(doctor.output.match(/gets a worktree/g).length, chosen.length);
  for (const name of chosen) await prove(name);
  console.log(`\nProved: ${chosen.join(', ')}`);
} catch (error) {
  console.error(error, sink.deliveries);
  writeFileSync(join(HOME, 'requests.json'), JSON.stringify(model.requests));
  writeFileSync(join(HOME, 'output.txt'), `${server.output}\n${worker?.output}`);
  process.exitCode = 1;
} finally {
  await Promise.all([worker?.kill(), server.kill()]);
  sink.close();
  model.close();
}
