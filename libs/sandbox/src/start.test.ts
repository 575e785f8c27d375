import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { exited } from './backends/backend.js';
import {
  announceInstallation,
  inFreshDirectory,
  prepareSandbox,
  SandboxError,
  startProgram,
} from './index.js';
import { createHome, node, run, sh, startWorker, trying } from './sandbox.fixture.js';

beforeAll(() => prepareSandbox({}));

describe('files', () => {
  const ATTEMPTS = {
    own: 'echo > file && echo > "$TMPDIR/file"',
    read: 'cat ~/notes ~/office/employees/ada/employee.yaml',
    named: 'echo > ~/"报告 out/file"',
    other: 'echo more >> ~/notes',
    data: 'cat ~/office/.onduty/admin-token || echo > ~/office/.onduty/new',
    employees: 'echo > ~/office/employees/ada/employee.yaml || mkdir ~/office/employees/eve',
    moved: 'mv ~/office ~/old || mv ~/office/employees ~/office/old',
    onduty: `test -w ${import.meta.filename} || test -w ${process.execPath}`,
    worker: `test -e /proc/${process.pid}`,
  };

  it.each([
    [false, undefined, 'own read'],
    [false, { writes: ['~/报告 out'] }, 'own read named'],
    [false, { writes: ['~'] }, 'own read named other'],
    [true, undefined, 'own read named other'],
    [false, false, Object.keys(ATTEMPTS).join(' ')],
  ])('with writes %s and sandbox %j, a program can: %s', async (writes, sandbox, output) => {
    const { workerEnv } = await createHome();
    expect(await run(trying(ATTEMPTS), { writes, sandbox, workerEnv })).toEqual({ output });
  });

  it('lets work that may write move files among the folders above what is guarded', async () => {
    const { home, workerEnv } = await createHome();
    const move = node(`fs.renameSync('${home}/notes', '${home}/office/notes')`);
    expect(await run(move, { writes: true, workerEnv })).toEqual({ output: '' });
    expect(readFileSync(join(home, 'office/notes'), 'utf8')).toBe('my notes');
  });

  it.each([
    ['hides', 'KEY=secret'],
    ['lets no program make', ''],
  ])('%s the .env where Onduty was started', async (_, content) => {
    const { home } = await createHome();
    const cwd = join(home, 'office');
    if (content) writeFileSync(join(cwd, '.env'), content);
    const command = trying({
      beside: `echo > ${cwd}/file`,
      env: `cat ${cwd}/.env || echo A=1 > ${cwd}/.env || rm ${cwd}/.env`,
      data: `cat ${cwd}/.onduty/admin-token`,
      employees: `mkdir ${cwd}/employees/eve`,
    });
    expect(await startWorker(command, { cwd, writes: true }).output()).toBe('beside');
    expect(readFileSync(join(cwd, '.env'), 'utf8')).toBe(content);
  });

  it.each([
    ['saved anew', true],
    ['first made', false],
  ])('hides a .env that is %s while a program reads', async (_, wasThere) => {
    const { home } = await createHome();
    const cwd = join(home, 'office');
    if (wasThere) writeFileSync(join(cwd, '.env'), 'KEY=old');
    writeFileSync(join(cwd, '.env.bak'), 'KEY=older');
    writeFileSync(join(cwd, 'beside'), 'beside');
    const wait = `echo started; until test -e ${home}/saved; do sleep 0.05; done`;
    const read = `cat ${cwd}/.env* ${cwd}/beside ${cwd}/employees/ada/employee.yaml`;
    const { child, output } = startWorker(sh(`${wait}; ${read}`), { cwd });
    await once(child.stdout, 'readable');
    writeFileSync(join(cwd, '.env.new'), 'KEY=new');
    renameSync(join(cwd, '.env.new'), join(cwd, '.env'));
    writeFileSync(join(home, 'saved'), '');
    expect(await output()).toBe('started\nbesidename: Ada');
  });

  it.each([
    ['reads', false],
    ['may write', true],
  ])('keeps the backups where Onduty was started from work that %s', async (_, writes) => {
    const { home } = await createHome();
    const cwd = join(home, 'office');
    const [whole, cutOff] = [`${cwd}/monday.onduty.gz`, `${cwd}/friday.onduty.gz.1f-2e.partial`];
    for (const file of [whole, cutOff, `${cwd}/report.gz`]) writeFileSync(file, 'words');
    const command = trying({
      beside: `cat ${cwd}/report.gz`,
      read: `cat ${whole} || cat ${cutOff}`,
      spoil: `echo > ${whole} || rm ${whole}`,
    });
    expect(await startWorker(command, { cwd, writes }).output()).toBe('beside');
    expect(readFileSync(whole, 'utf8')).toBe('words');
  });

  it('lets no program replace or write through a link to .env or an employee.yaml', async () => {
    const { home } = await createHome();
    const cwd = join(home, 'office');
    for (const name of ['secrets', 'bob.yaml', 'office/beside'])
      writeFileSync(join(home, name), '');
    symlinkSync('../secrets', join(cwd, '.env'));
    symlinkSync(join(home, 'bob.yaml'), join(cwd, 'employees/ada/bob.yaml'));
    const command = trying({
      beside: `echo > ${cwd}/beside && echo > ${home}/new`,
      env: `cat ${cwd}/.env || rm ${cwd}/.env || mv ${cwd} ${home}/old`,
      data: `cat ${cwd}/.onduty/admin-token`,
      employees: `echo > ${home}/bob.yaml || mkdir ${cwd}/employees/eve`,
    });
    expect(await startWorker(command, { cwd, writes: true }).output()).toBe('beside');
  });

  it("guards an employee's folder that is a link", async () => {
    const { home, workerEnv } = await createHome();
    symlinkSync(join(home, '报告 out'), join(home, 'office/employees/bob'));
    expect((await run(trying(ATTEMPTS), { writes: true, workerEnv })).output).toBe(
      'own read other',
    );
  });

  it('guards an Onduty that runs beside a worker which was told nothing of it', async () => {
    const { home, workerEnv } = await createHome();
    const withdraw = await announceInstallation(workerEnv);
    const { output } = await run(trying(ATTEMPTS), { writes: true, workerEnv: { HOME: home } });
    await withdraw();
    expect(output).toBe('own read named other');
  });

  it("hides other programs' directories", () =>
    inFreshDirectory(async (theirs) => {
      expect((await run(sh(`test -e ${theirs} || echo unseen`))).output).toBe('unseen');
    }));

  it('closes a Unix socket that sandbox.writes does not name', async () => {
    const { home } = await createHome();
    const path = join(home, 'daemon.sock');
    const server = createServer((socket) => socket.end('served')).listen(path);
    onTestFinished(() => void server.close());
    const ask = node(`net.connect('${path}').pipe(process.stdout)`);
    expect((await run(ask, { writes: true })).output).toBe('');
    expect((await run(ask, { sandbox: { writes: [path] } })).output).toBe('served');
  });

  it.each([
    ['~/missing', /missing, which this worker lacks/],
    ['~/office/.onduty', /no program may change/],
    ['~/office/employees/ada', /no program may change/],
  ])('refuses sandbox.writes of %s', async (path, message) => {
    const { workerEnv } = await createHome();
    await expect(run(['true'], { sandbox: { writes: [path] }, workerEnv })).rejects.toThrow(
      message,
    );
  });
});

describe('a program', () => {
  const isRunning = (command) =>
    execFileSync('ps', ['-A', '-o', 'args=']).toString().split('\n').includes(command);
  const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

  it.each([
    ['in the sandbox, even in a session of its own', 'setsid', {}],
    ['with no sandbox', '', { sandbox: false }],
    ['in a container', '', { workerEnv: { ONDUTY_SANDBOX: 'container' } }],
  ])('ends with a worker that is killed: %s', async (_, prefix, options) => {
    const sleeper = `sleep 60.${randomInt(1e9)}`;
    const { child } = startWorker(sh(`trap '' TERM HUP; ${prefix} ${sleeper} & wait`), options);
    await eventually(() => expect(isRunning(sleeper)).toBe(true));
    child.kill('SIGKILL');
    await eventually(() => expect(isRunning(sleeper)).toBe(false));
  });

  it('is heard out, however quickly it ends', async () => {
    const results = await Promise.all(Array.from({ length: 30 }, () => run(['echo', 'hi'])));
    expect(results).toEqual(Array(30).fill({ output: 'hi' }));
  });

  it("leaves no files, once another starts after its worker's death", async () => {
    const { home } = await createHome();
    const workerEnv = { TMPDIR: home };
    const { child } = startWorker(sh('echo words > note; pwd; sleep 60'), { workerEnv });
    const note = join(String(await once(child.stdout, 'data')).trim(), 'note');
    await startWorker(['true'], { workerEnv }).output();
    expect(existsSync(note)).toBe(true);
    child.kill('SIGKILL');
    await once(child, 'exit');
    await startWorker(['true'], { workerEnv }).output();
    expect(existsSync(note)).toBe(false);
  });

  it('is asked to stop before it is killed', () =>
    inFreshDirectory(async (directory) => {
      const { child, ended, end } = await startProgram({
        command: sh(`trap 'echo > tidied; exit 7' TERM; echo ready; sleep 60 & wait`),
        directory,
        env: { PATH: process.env.PATH },
        confinement: { sandbox: undefined, writes: false, workerEnv: {} },
      });
      await once(child.stdout, 'data');
      end();
      expect(await ended).toBe('sh exited with code 7.');
      expect(existsSync(join(directory, 'tidied'))).toBe(true);
    }));

  it('cannot be given options for its sandbox through a variable', async () => {
    await expect(run(['true'], { env: { A: 'a\0--share-net' } })).rejects.toThrow(/NUL/);
  });
});

it('finds a relative program from where it runs', async () => {
  const { home: cwd } = await createHome();
  writeFileSync(join(cwd, 'gradlew'), '#!/bin/sh\n', { mode: 0o755 });
  const fault = await inFreshDirectory(async (directory) => {
    const confinement = { sandbox: false, writes: false, workerEnv: {} };
    const program = { command: ['./gradlew'], directory, cwd, env: {}, confinement };
    return (await startProgram(program)).ended;
  });
  expect(fault).toBeUndefined();
});

it('runs a program once, though a path that was to be guarded went away during the set-up', async () => {
  const { home, workerEnv } = await createHome();
  const { backend } = await prepareSandbox({});
  const guarded = [[join(home, 'gone')], []];
  const { child } = await backend({
    command: sh('echo ran >> runs'),
    directory: home,
    env: {},
    layout: async () => ({ writable: [home], readOnly: guarded.shift(), hidden: [] }),
  });
  await exited(child);
  expect(readFileSync(join(workerEnv.HOME, 'runs'), 'utf8')).toBe('ran\n');
});

describe('where no sandbox can be had', () => {
  it.each([
    ['No permissions', 'echo "bwrap: No permissions to create new namespace" >&2; exit 1'],
    ['confines nothing', 'shift 3; read -r _ <&5; exec "$@" 5<&-'],
  ])('work fails with the cause and the remedy: %s', async (cause, behaviour) => {
    const { home } = await createHome();
    const workerEnv = { ONDUTY_BWRAP: join(home, 'bwrap') };
    const script = `#!/bin/sh\n[ "$1" = --version ] && echo 0.8.0 && exit\n${behaviour}\n`;
    writeFileSync(workerEnv.ONDUTY_BWRAP, script, { mode: 0o755 });
    const touch = ['touch', join(home, 'ran')];

    const error = await run(touch, { workerEnv }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SandboxError);
    expect(error.message).toContain(cause);
    expect(error.message).toMatch(/user namespaces.*ONDUTY_SANDBOX=container.*sandbox: false/s);
    expect(existsSync(touch[1])).toBe(false);

    await run(touch, { workerEnv, sandbox: false });
    expect(existsSync(touch[1])).toBe(true);
  });
});
