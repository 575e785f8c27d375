import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { json, read, serve, titles } from '../sources.fixture.js';

const MCP_SERVER = join(import.meta.dirname, '../../../executors/src/agent/mcp-server.fixture.js');

describe('a command', () => {
  const node = (script, ...args) => ({
    kind: 'command',
    command: [process.execPath, '-e', script, ...args],
  });

  it('gives its lines, with no shell and only the variables that it was given', async () => {
    const script =
      'console.log(`${process.argv[1]}\r\n\n\x1b[31mred\x1b[0m https://example.com/a.\n${process.env.GIVEN} ${process.env.OTHER}`)';
    const source = { ...node(script, '$HOME; `id`'), env: { GIVEN: '${KEY}' } };
    const { items } = await read(source, {}, { env: { KEY: 'k', OTHER: 'o' } });
    expect(items).toMatchObject([
      { title: '$HOME; `id`' },
      { title: 'red https://example.com/a.', url: 'https://example.com/a' },
      { title: 'k undefined' },
    ]);
  });

  it('fails unless it exits with 0', async () => {
    const failing = node('console.log("half"); console.error("secret"); process.exitCode = 3');
    expect(await read(failing)).toEqual({ ok: false, reason: 'node exited with code 3' });
    const missing = await read({ kind: 'command', command: ['/no/such/program'] });
    expect(missing.reason).toBe('The program /no/such/program was not found');
  });

  it('is ended at the signal, with its children', async () => {
    const limit = new AbortController();
    let childGone;
    const { url } = await serve((_request, response) => {
      childGone = once(response, 'close');
      limit.abort();
    });
    const script = 'child_process.spawn(process.execPath, ["-e", process.argv[1]])';
    const reading = await read(node(script, `http.get('${url}')`), {}, { signal: limit.signal });
    expect(reading).toEqual({ ok: false, reason: 'time ran out' });
    await childGone;
  });
});

describe('an MCP tool', () => {
  async function calling(result, more = {}, annotations = {}) {
    const calls = [];
    const { url } = await serve(({ body }) => {
      if (!body) return { status: 405 };
      const { id, method, params } = JSON.parse(body);
      if (id === undefined) return { status: 202 };
      if (method === 'tools/call') calls.push(params.arguments);
      const results = {
        initialize: {
          protocolVersion: '2025-06-18',
          capabilities: { tools: {} },
          serverInfo: { name: 'ops', version: '1' },
        },
        'tools/list': { tools: [{ name: 'alerts', inputSchema: { type: 'object' }, annotations }] },
        'tools/call': result,
      };
      return json(
        { jsonrpc: '2.0', id, result: results[method] },
        { 'content-type': 'application/json' },
      );
    });
    return {
      calls,
      ...(await read({ kind: 'mcp', server: { url, headers: {} }, tool: 'alerts', ...more })),
    };
  }
  const saying = (text) => ({ content: [{ type: 'text', text }] });

  it('gives lines, or the items in its JSON', async () => {
    const lines = await calling(saying('[db] slow\nDisk full'), { arguments: { limit: 5 } });
    expect(titles(lines)).toEqual(['[db] slow', 'Disk full']);
    expect(lines.calls).toEqual([{ limit: 5 }]);
    const structured = { content: [], structuredContent: { rows: [{ id: 1, name: 'A' }] } };
    expect(titles(await calling(structured, { items: { path: 'rows' } }))).toEqual(['A']);
    expect(titles(await calling({ content: [] }))).toEqual([]);
  });

  it('fails if the tool does, or is missing, or says that it writes', async () => {
    expect((await calling({ ...saying('denied'), isError: true })).reason).toBe(
      'the tool alerts failed',
    );
    expect((await calling(saying(''), { tool: 'other' })).reason).toBe(
      'the MCP server has no tool other',
    );
    for (const hints of [{ readOnlyHint: false }, { destructiveHint: true }]) {
      expect(await calling(saying(''), {}, hints)).toMatchObject({ ok: false, calls: [] });
    }
  });

  it('takes a line that speaks of an error for a line', async () => {
    expect(titles(await calling(saying('Error: disk full on db1')))).toEqual([
      'Error: disk full on db1',
    ]);
  });

  it('is called over stdio, with only the variables that it was given', async () => {
    const server = {
      command: [process.execPath, MCP_SERVER],
      env: { GIVEN: '${KEY}' },
    };
    const reading = await read(
      { kind: 'mcp', server, tool: 'look_up' },
      {},
      { env: { KEY: 'k', OTHER: 'o' } },
    );
    expect(titles(reading)).toEqual(['GIVEN,PWD,TMPDIR k']);
  });

  it('fails if its server does not start', async () => {
    const server = { command: [process.execPath, '-e', 'console.error("secret")'], env: {} };
    expect((await read({ kind: 'mcp', server, tool: 'alerts' })).reason).toBe(
      'the MCP server is not available',
    );
  });
});

function asModule(script) {
  return [process.execPath, '--input-type=module', '-e', `import fs from 'node:fs'; ${script}`];
}

/** Each kind of source runs `script` first, and fails if that throws. */
describe.each([
  [
    'a command',
    (script, env) => ({ kind: 'command', command: asModule(`${script}; console.log('ok')`), env }),
  ],
  [
    'an MCP server',
    (script, env = {}) => ({
      kind: 'mcp',
      server: {
        command: [...asModule(`${script}; await import(process.argv[1])`), MCP_SERVER],
        env,
      },
      tool: 'look_up',
    }),
  ],
])('the sandbox of %s', (_kind, running) => {
  async function machine() {
    const home = await mkdtemp(join(tmpdir(), 'onduty-sources-'));
    onTestFinished(() => rm(home, { recursive: true }));
    const [data, reports] = [join(home, 'data'), join(home, 'reports')];
    await Promise.all([mkdir(data), mkdir(reports)]);
    await writeFile(join(data, 'token'), 'the admin token');
    const { HOME, ONDUTY_CACHE_DIR } = process.env;
    const env = { HOME, ONDUTY_CACHE_DIR, ONDUTY_DATA_DIR: data, KEY: 'the-real-key' };
    const reading = (script, sandbox, given) =>
      read({ ...running(script, given), sandbox }, {}, { env });
    return { data, reports, reading };
  }

  it('hides the data directory, unless it is off', async () => {
    const { data, reading } = await machine();
    const script = `fs.readFileSync('${data}/token')`;
    expect((await reading(script)).ok).toBe(false);
    expect((await reading(script, false)).ok).toBe(true);
  });

  it('lets it write only where it says', async () => {
    const { reports, reading } = await machine();
    const script = `fs.writeFileSync('${reports}/today', '')`;
    expect((await reading(script)).ok).toBe(false);
    expect(existsSync(join(reports, 'today'))).toBe(false);
    expect((await reading(script, { writes: [reports] })).ok).toBe(true);
    expect(existsSync(join(reports, 'today'))).toBe(true);
  });

  it('adds a credential that it never holds, and keeps it from other hosts', async () => {
    const { reading } = await machine();
    const [listed, other] = [await serve(() => 'hello'), await serve(() => 'hello')];
    const host = `127.0.0.1:${listed.port}`;
    const script = `
      const init = { method: 'POST', headers: { key: process.env.KEY }, body: btoa(process.env.KEY) };
      await fetch('${listed.url}', init);
      await fetch('${other.url}', init).catch(() => {})`;
    await reading(script, { hosts: [host], credentials: { KEY: [host] } }, { KEY: '${KEY}' });
    expect(listed.requests).toMatchObject([{ headers: { key: 'the-real-key' } }]);
    expect(atob(listed.requests[0].body)).not.toContain('the-real-key');
    expect(other.requests).toEqual([]);
  });

  it('gives the whole remedy when it cannot be had', async () => {
    const env = { ONDUTY_BWRAP: `/no${'/such'.repeat(60)}/bwrap` };
    const { reason } = await read(running(''), {}, { env, language: 'zh' });
    expect(reason).toMatch(/^程序没能在沙箱里启动.*"sandbox: false"/);
  });
});

it("names an employee's folder that its worker lacks", async () => {
  const env = { ONDUTY_SANDBOX: 'container', ONDUTY_EMPLOYEES_DIR: '/no-employees' };
  const command = [process.execPath, '/no-employees/小艾/bin/disk.js'];
  expect((await read({ kind: 'command', command }, {}, { env })).reason).toContain(
    'lacks the folder /no-employees/小艾, ',
  );
});
