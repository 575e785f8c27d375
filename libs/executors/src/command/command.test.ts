import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import {
  node,
  printing,
  scriptedModel,
  SECRET,
  start,
  using,
  TRACEPARENT,
} from '../run.fixture.js';

const INPUT = "const input = fs.readFileSync(0, 'utf8');";
const DONE = printing("{ status: 'completed', summary: 'Live' }");
const FOR_EVER = 'setInterval(() => {}, 1000);';
/** It prints a name by which to find the child, whose pid means nothing outside the sandbox. */
const CHILD = `const name = crypto.randomUUID();
  child_process.spawn(process.execPath, ['-e', '${FOR_EVER}', name], { stdio: 'inherit' }).unref();
  console.error(name);`;

const run = (script, more = {}, keys = {}) =>
  start({ kind: 'command', command: node(script), ...keys }, more);
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });
const isRunning = (name) => spawnSync('ps', ['-Aww', '-o', 'args=']).stdout.includes(name);
const expectEnded = (name) => eventually(() => expect(isRunning(name)).toBe(false));

it('gives a program the contract, a directory of its own and only the allowed variables', async () => {
  const { get, contract } = run(
    INPUT +
      printing(`{ status: 'completed', summary: process.cwd(), next_action: null,
        artifacts: [input, Object.keys(process.env).sort().join(), process.env.GIVEN],
        findings: { ready: true }, usage: { tokens: 7 } }`),
    {},
    { env: { GIVEN: 'is ${SECRET}' } },
  );
  const { status, summary, artifacts, findings, spent } = await get();
  expect(status).toBe('completed');
  expect(JSON.parse(artifacts[0].text)).toEqual(contract);
  expect(artifacts.slice(1).map(({ text }) => text)).toEqual([
    'GIVEN,PATH,PWD,TMPDIR,TRACEPARENT,TZ',
    'is [secret]',
  ]);
  expect(findings).toEqual([{ name: 'ready', value: 'true' }]);
  expect(spent).toEqual({ tokens: 7, money: 0 });
  expect(summary).toContain('onduty-programs-');
  expect(existsSync(summary)).toBe(false);
});

it("gives a program and its check the task's trace", async () => {
  const { get } = run(printing(`{ status: 'completed', summary: process.env.TRACEPARENT }`), {
    verify: { command: node('console.log(process.env.TRACEPARENT)') },
  });
  const { summary, check } = await get();
  expect(summary).toMatch(TRACEPARENT);
  expect(check.note).toBe(summary);
});

it('keeps files from its directory, and none from outside', async () => {
  const outside = JSON.stringify(import.meta.filename);
  const { artifacts, risks } = await run(
    `fs.writeFileSync('a.md', '报告'); fs.writeFileSync('b.png', Buffer.from([255]));
    fs.symlinkSync(${outside}, 'link');` +
      printing(`{ status: 'completed', summary: '',
        artifacts: ['a.md', 'b.png', 'link', ${outside}, { name: 'n', rows: 2 }] }`),
  ).get();
  expect(artifacts.slice(0, 2)).toEqual([
    { name: 'a.md', text: '报告', file: { mediaType: 'text/markdown', data: '5oql5ZGK' } },
    { name: 'b.png', text: '', file: { mediaType: 'image/png', data: '/w==' } },
  ]);
  expect(artifacts.slice(2).map(({ text }) => text)).toEqual([
    'link',
    expect.stringMatching(/command\.test\.ts$/),
    '{"name":"n","rows":2}',
  ]);
  expect(risks).toEqual([]);
});

it('masks a text file, and keeps no other file that holds a secret or is too large', async () => {
  const script =
    `fs.writeFileSync('a.csv', '\\ufeffkey,' + process.env.GIVEN);
    fs.writeFileSync('b.xls', Buffer.from(process.env.GIVEN, 'utf16le'));
    fs.writeFileSync('c.bin', Buffer.alloc(4_000_001));` +
    printing(`{ status: 'completed', summary: '', artifacts: ['a.csv', 'b.xls', 'c.bin'] }`);
  const runner = { kind: 'command', command: node(script), env: { GIVEN: '${SECRET}' } };
  const { artifacts, risks } = await start(runner).get();
  expect(artifacts.map(({ file }) => Buffer.from(file.data, 'base64').toString())).toEqual([
    '\ufeffkey,[secret]',
  ]);
  expect(risks).toEqual([
    'c.bin was not kept: it is too large.',
    'b.xls was not kept: it holds a secret.',
  ]);
});

it('puts the files of a request in its directory, and says which could not be had', async () => {
  const script =
    `const { files } = JSON.parse(fs.readFileSync(0, 'utf8')).input_context;` +
    printing(`{ status: 'completed', summary: fs.readFileSync(files[0].path, 'utf8'),
      next_action: path.relative('.', files[0].path) }`);
  const files = [{ name: '../../$(a) 表.csv' }, { name: 'gone.pdf' }];
  const fetchFile = async (index) => {
    if (index === 1) throw new Error('The file has expired.');
    return Buffer.from('1,2');
  };
  const runner = { kind: 'command', command: node(script), env: {} };
  expect(await start(runner, { context: { files }, fetchFile }).get()).toMatchObject({
    summary: '1,2',
    nextAction: 'attachments/1/_._..___a__表.csv',
    risks: ['gone.pdf did not reach the executor. The file has expired.'],
  });
});

it('fits a result that is too large, and keeps a long summary whole', async () => {
  const delivered = await run(
    printing(`{ status: 'completed', summary: '长'.repeat(9000),
      artifacts: Array(25).fill('文'.repeat(20000)), risks: Array(30).fill('risk') }`),
  ).get();
  expect(delivered.summary).toHaveLength(8000);
  expect(delivered.artifacts[0]).toEqual({ name: 'summary', text: '长'.repeat(9000) });
  expect(delivered.artifacts.at(-1).name).toBe('7 more');
  expect(delivered.risks.join('\n').split('\n')).toHaveLength(30);
  expect(Buffer.byteLength(JSON.stringify(delivered))).toBeLessThan(800_000);
});

it.each([
  ["console.error('no disk'); process.exit(3)", /exited with code 3.*no disk/s],
  ["console.log('hello')", /Expected one JSON object.*hello/s],
  [printing("{ status: 'ok', summary: '' }"), /does not fit the contract: status/],
  [`${DONE} process.exitCode = 1`, /code 1. It had reported: Live/],
  [`console.log('x '.repeat(3e6)); ${FOR_EVER}`, /more than 4 MB/],
  [`console.error('{"usage":{"tokens":101}}'); ${FOR_EVER}`, /budget of 100 tokens/],
])('fails for %s', async (script, summary) => {
  expect(await run(script, { allowance: { tokens: 100 } }).get()).toMatchObject({
    status: 'failed',
    summary: expect.stringMatching(summary),
  });
});

it.each([
  [{ command: ['./no-such-program'] }, {}, /no-such-program was not found/],
  [{ env: { A: '${UNSET}' } }, {}, /UNSET is not set/],
  [{}, { leftMs: 0 }, /deadline/],
  [{}, { leftMs: 0, writes: true }, /deadline/],
  [{}, { leftMs: 300 }, /deadline/],
])('fails with %j and %j', async (keys, more, summary) => {
  expect(await run(FOR_EVER, more, keys).get()).toMatchObject({
    status: 'failed',
    summary: expect.stringMatching(summary),
  });
});

it.each([
  ['deadline', FOR_EVER, { leftMs: 300 }],
  [
    'budget',
    `console.error('{"usage":{"tokens":101}}'); ${FOR_EVER}`,
    { allowance: { tokens: 100 } },
  ],
])('does not know the outcome of a write that its %s cut off', async (cause, script, limit) => {
  expect(await run(script, { ...limit, writes: true }).get()).toMatchObject({
    status: 'unknown',
    summary: expect.stringContaining(cause),
  });
});

it('ends the whole group on cancellation, even if it will not listen', async () => {
  const { get, cancel, progress } = run(`process.on('SIGTERM', () => {}); ${CHILD} ${FOR_EVER}`);
  await eventually(() => expect(progress).toHaveLength(1));
  expect(isRunning(progress[0].text)).toBe(true);
  await cancel();
  expect(await get()).toMatchObject({ status: 'failed', summary: expect.stringMatching(/cancel/) });
  await expectEnded(progress[0].text);
});

it('ends the children that a program leaves, and masks its progress', async () => {
  const script = `${CHILD} console.error('using ${SECRET}'); ${DONE}`;
  const { get, progress } = run(script, {}, { env: { A: '${SECRET}' } });
  expect((await get()).status).toBe('completed');
  expect(progress[1].text).toBe('using [secret]');
  await expectEnded(progress[0].text);
});

describe('verification', () => {
  const ECHO = `${INPUT} const { contract, result } = JSON.parse(input);
    console.log(contract.definition_of_done, result.summary);`;

  it.each([
    [node(ECHO), true, /^It is live Live$/],
    [node('process.exit(1)'), false, /code 1/],
    [['./no-such-program'], false, /could not be made.*not found/],
  ])('by a command, case %#', async (command, passed, note) => {
    const { check } = await run(DONE, { verify: { command } }).get();
    expect(check).toEqual({ by: 'command', passed, note: expect.stringMatching(note) });
  });

  it('by the model, which has to give a verdict', async () => {
    const { model } = await scriptedModel([using('judge', { passed: true, note: 'Yes' }), 'Hmm']);
    const verified = () => run(DONE, { verify: 'model', model }).get();
    const { check, spent } = await verified();
    expect(check).toEqual({ by: 'model', passed: true, note: 'Yes' });
    expect(spent.tokens).toBeGreaterThan(0);
    expect((await verified()).check.passed).toBe(false);
  });

  it('is left out for a rollback', async () => {
    const delivered = await run(DONE, { verify: 'model', context: { rollback: true } }).get();
    expect([delivered.status, delivered.check]).toEqual(['completed', undefined]);
  });
});
