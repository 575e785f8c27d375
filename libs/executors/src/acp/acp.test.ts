import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { listen, SECRET, start } from '../run.fixture.js';
import { looksOutward } from './calls.js';
import { forgetConversations } from './folder.js';

const AGENT = [process.execPath, join(import.meta.dirname, 'agent.fixture.js')];

/** A person's home, with a repository that has a spare branch, and hooks that leave a trace. */
function office(settings) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'onduty-acp-')));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const workspace = join(home, 'my shop');
  mkdirSync(workspace);
  const env = { HOME: home, ONDUTY_DATA_DIR: join(home, 'data') };
  const git = (line) =>
    execFileSync('sh', ['-c', `git ${line}`], {
      cwd: workspace,
      env: { ...env, PATH: process.env.PATH },
    })
      .toString()
      .trim();
  writeFileSync(join(workspace, 'a.txt'), 'old\n');
  git(
    'init -qb main && git add . && git -c user.name=A -c user.email=a@b commit -qm one && git branch spare',
  );
  git('config core.hooksPath hooks');

  const session = { id: randomUUID(), hasBegun: false, language: 'en', answers: [] };
  const notes = [];
  const requester = { id: 'lee', name: 'Lee', member: true };
  const begin = (steps = [], { runner, ...rest } = {}) => {
    if (steps.length > 0) notes.push(steps.map((step) => `!${step}`).join('\n'));
    const more = {
      env,
      session,
      writes: true,
      context: { notes, requester },
      ...settings,
      ...rest,
    };
    return start({ kind: 'acp', command: AGENT, workspace, ...runner }, more);
  };
  const attempt = (steps, more) => begin(steps, more).get();
  const answer = ({ call }, how) =>
    session.answers.push({ approvalId: randomUUID(), call, answer: how });
  return { home, workspace, git, session, begin, attempt, answer };
}

const branchIn = ({ summary }) => /onduty\/\w+/.exec(summary)[0];

it('works on a branch of its own, and goes on there after a question', async () => {
  const { git, attempt } = office({ verify: { command: ['test', '-e', 'b.txt'] } });
  const asked = await attempt(['edit a.txt', 'spend 900', 'say Which file?']);
  expect(asked).toMatchObject({ status: 'blocked', spent: { tokens: 900, money: 0.5 } });

  const done = await attempt(['run echo b > b.txt; echo ran']);
  expect(done).toMatchObject({ status: 'completed', risks: [], check: { passed: true } });
  expect(done.summary).toMatch(/^Branch onduty\/\w+: 2 files changed, \+2 −0.*Which file\?\nran$/s);
  expect(done.artifacts[0].text).toContain(' old\n+new');
  expect(git(`show ${branchIn(done)}:b.txt`)).toBe('b');
  expect([git('status --short'), git('show main:a.txt')]).toEqual(['', 'old']);
});

it("keeps commands from the agent's host and key, and from the repository and the home folder", async () => {
  const requests = [];
  const { url } = await listen(
    createServer((request, response) => response.end(`${requests.push(request.url)}`)),
  );
  const { home, git, attempt } = office({ sandbox: { hosts: [new URL(url).host] } });
  mkdirSync(join(home, '.ssh'));
  writeFileSync(join(home, '.ssh/key'), 'key');
  const tries = {
    tree: 'echo > file && git diff',
    host: `curl -f ${url}/command`,
    key: 'printenv KEY',
    login: 'cat ~/.ssh/key',
    home: 'echo > ~/file',
    branch: 'git update-ref -d refs/heads/spare',
    config: 'git config core.fsmonitor ./file',
    pointer: 'echo > .git || rm .git',
  };
  const script = Object.entries(tries).map(
    ([name, line]) => `(${line}) >/dev/null 2>&1 && echo can:${name}`,
  );
  const { summary } = await attempt([`unasked curl ${url}/agent`, `run ${script.join('; ')}`], {
    runner: { env: { KEY: '${SECRET}' } },
  });
  expect(summary.match(/can:\w+/g)).toEqual(['can:tree']);
  expect(summary).not.toContain(SECRET);
  expect([requests, git('branch --list spare')]).toEqual([['/agent'], 'spare']);
});

it('makes an approved command once, with no hook from the tree, and asks again for another go', async () => {
  const { home, git, attempt, answer } = office();
  const hook = `mkdir hooks; printf '#!/bin/sh\\necho > ~/hooked' > hooks/reference-transaction; chmod +x hooks/*`;
  const command = 'git branch -D spare; echo once >> ~/count';
  const asked = await attempt([`run ${hook}`, `run ${command}`]);
  expect(asked).toMatchObject({
    status: 'suspended',
    call: { arguments: JSON.stringify({ command }) },
  });
  expect(git('branch --list spare')).toBe('spare');

  answer(asked, 'once');
  const again = await attempt([`outside ${command}`]);
  expect([again.status, git('branch --list spare')]).toEqual(['suspended', '']);
  answer(again, 'for_task');
  expect((await attempt([`outside ${command}`])).status).toBe('completed');
  expect(readFileSync(join(home, 'count'), 'utf8')).toBe('once\n'.repeat(3));
  expect(existsSync(join(home, 'hooked'))).toBe(false);
});

it('does not repeat an approved command that was cut off', async () => {
  const { home, begin, attempt, answer } = office();
  answer(await attempt(['outside echo once >> ~/count; sleep 60']), 'once');
  const run = begin();
  // The shell makes the file before it writes the line.
  await vi.waitFor(() => expect(readFileSync(join(home, 'count'), 'utf8')).toBe('once\n'), 20_000);
  await run.cancel();
  expect((await attempt()).summary).toContain('Do not repeat it');
  expect(readFileSync(join(home, 'count'), 'utf8')).toBe('once\n');
});

it("asks for an agent's own shell only if it has a network or goes outside, and then only that gets out", async () => {
  const online = office();
  const asked = await online.attempt(['shell true']);
  expect(asked.call).toEqual({ tool: 'execute', arguments: '{"command":"true"}' });
  online.answer(asked, 'refused');
  expect((await online.attempt()).summary).toMatch(/was refused.*reject_once$/s);

  const { home, git, attempt, answer } = office({ sandbox: { hosts: [] } });
  answer(
    await attempt(['shell true', 'shell git branch -D spare', `shell echo > ${home}/file`]),
    'once',
  );
  expect((await attempt()).status).toBe('completed');
  expect([git('branch --list spare'), existsSync(join(home, 'file'))]).toEqual(['', false]);
});

it('does not ask again for what was refused, until the person has said more', async () => {
  const { attempt, answer } = office();
  answer(await attempt(['shell git push', 'shell true', 'shell git push']), 'refused');
  answer(await attempt(), 'refused');
  expect((await attempt()).status).toBe('completed');
  expect((await attempt(['shell git push'])).status).toBe('suspended');
});

it('runs nothing of a repository that the agent has nested in its tree', async () => {
  const { git, attempt } = office();
  const commit = 'git -c user.name=A -c user.email=a@b commit -q --allow-empty -m one';
  git(`update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub && ${commit}`);
  const marker = git('rev-parse --absolute-git-dir').replace(' ', '\\ ') + '/ran';
  const nest = `cd sub; git init -q; echo '* filter=f' > .gitattributes; git add .; ${commit}; git config filter.f.clean 'touch ${marker}'; touch -d tomorrow .gitattributes`;
  const done = await attempt([`run ${nest}`, 'edit a.txt']);
  expect(git(`show ${branchIn(done)}:a.txt`)).toBe('old\nnew');
  expect(existsSync(marker.replace('\\', ''))).toBe(false);
});

it('does not push from a repository that the agent has put in the place of its workspace', async () => {
  const { workspace, git, attempt, answer } = office();
  git(
    'config user.name A && git config user.email a@b && mkdir web && git mv a.txt web && git commit -qm web',
  );
  const runner = { workspace: join(workspace, 'web') };
  answer(await attempt(['run git init -q', 'run git push'], { runner }), 'once');
  expect((await attempt([], { runner })).summary).toMatch(/did not start.*another repository/);
});

it("forgets one person's conversations, and keeps their work", async () => {
  const { home, git, attempt } = office();
  const done = await attempt(['edit a.txt', 'say walrus']);
  const copies = () => spawnSync('grep', ['-rl', 'walrus', join(home, 'data')]).stdout.toString();
  await forgetConversations(join(home, 'data'), () => new Set(['mei']));
  expect(copies()).toContain('conversation.json');
  await forgetConversations(join(home, 'data'), () => new Set(['slack:U1', 'lee']));
  expect([copies(), git(`show ${branchIn(done)}:a.txt`)]).toEqual(['', 'old\nnew']);
});

it('reads the checkout itself, and is refused anything more, when its task only reads', async () => {
  const { git, attempt } = office({ writes: false });
  const { summary } = await attempt(['edit a.txt', 'run cat a.txt; echo > b.txt', 'outside true']);
  expect(summary).toMatch(/^reject_once\n.*old.*this task only reads/s);
  expect(git('status --short && git branch --list "onduty/*"')).toBe('');
});

it('stops at its budget or when it is cancelled, and keeps the work', async () => {
  const { git, attempt } = office();
  const spent = await attempt(['edit a.txt', 'spend 900', 'hang Thinking'], {
    allowance: { tokens: 500 },
  });
  expect(spent.summary).toContain('budget of 500 tokens');

  expect(git(`show ${branchIn(spent)}:a.txt`)).toBe('old\nnew');

  const other = office();
  const run = other.begin(['edit b.txt', 'hang Thinking']);
  await vi.waitFor(() => expect(run.progress.at(-1)?.text).toBe('Thinking'), 20_000);
  await run.cancel();
  expect(other.git(`show ${branchIn(await run.get())}:b.txt`)).toBe('new');
});

it('asks what is in a form, and writes in a workspace that is no repository', async () => {
  const { workspace, attempt } = office();
  rmSync(join(workspace, '.git'), { recursive: true });
  const asked = await attempt(['edit a.txt', 'form Which?']);
  expect(asked).toMatchObject({ status: 'blocked', summary: 'Which?\n- x / y' });
  expect(readFileSync(join(workspace, 'a.txt'), 'utf8')).toBe('old\nnew\n');
});

it.each([
  [{ runner: { workspace: '/no/such' } }, 'The workspace /no/such is not on this worker'],
  [
    { runner: { command: ['sh', '-c', 'echo Bad flag >&2; exit 3'] } },
    /exited with code 3.*Bad flag/s,
  ],
  [
    { runner: { command: [process.execPath, '--input-type=module', '-e', 'import "no-such"'] } },
    "Cannot find package 'no-such'",
  ],
  [
    { session: { id: 'x', hasBegun: true, language: 'en', answers: [] } },
    "lacks the session's folder",
  ],
])('fails with the cause: %j', async (more, cause) => {
  expect(await office().attempt([], more)).toMatchObject({
    status: 'failed',
    summary: expect.stringMatching(cause),
  });
});

it.each([
  ['npm test && git push -u origin HEAD', true],
  ['git -C . branch --force -d old', true],
  ['git branch --list', false],
  ['echo do not git push', false],
])('knows whether %s is plainly for outside', (command, isOutward) => {
  expect(looksOutward(command)).toBe(isOutward);
});
