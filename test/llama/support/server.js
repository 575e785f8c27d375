import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort, runProgram, until } from '../../support/processes.js';

/** A line of level W or E, or the grammar parser's own, which has no level. */
const COMPLAINT = /^[\d.]+ [WE] |^(\S+: )?(error|failed)/i;

function onPath(name) {
  const places = process.env.PATH.split(delimiter).map((dir) => join(dir, name));
  return places.find((place) => existsSync(place));
}

/** From PATH, or else from conda-forge. */
function program() {
  const prefix = join(process.env.ONDUTY_CACHE_DIR ?? join(homedir(), '.cache/onduty'), 'llama');
  const server = onPath('llama-server') ?? join(prefix, 'bin/llama-server');
  if (existsSync(server)) return server;
  if (!onPath('micromamba')) {
    throw new Error('Install llama.cpp, or micromamba, which is used to fetch it.');
  }
  const flags = ['--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge'];
  execFileSync('micromamba', ['create', ...flags, 'llama.cpp=*=cpu*'], { stdio: 'inherit' });
  return server;
}

export async function startLlama(modelFile, context) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const server = runProgram(
    [
      ...[program(), '--model', modelFile, '--host', '127.0.0.1', '--port', String(port)],
      ...['--ctx-size', String(context), '--parallel', '1', '--jinja'],
      // It logs each prompt that it saves to its cache as a warning.
      ...['--cache-ram', '0'],
      ...['--log-prefix', '--log-timestamps', '--log-colors', 'off'],
    ],
    {},
  );
  const isReady = async () => {
    if (!server.alive()) throw new Error(`llama-server ended early:\n${server.output}`);
    return (await fetch(`${url}/health`).catch(() => undefined))?.ok;
  };
  await until('llama-server ready', isReady, 300);

  return {
    baseUrl: `${url}/v1`,
    /** Stops it, so that its log is whole. What it said while it started is no complaint of ours. */
    async stop() {
      server.signal('SIGTERM');
      await server.exited;
      const [, serving] = server.output.split(/listening on .*\n/);
      if (serving === undefined) throw new Error(`The log has an unknown form:\n${server.output}`);
      return { complaints: serving.split('\n').filter((line) => COMPLAINT.test(line)) };
    },
  };
}
