// A coding agent that obeys the lines of its prompts which start with "!", and reports what it saw.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable, Writable } from 'node:stream';
import { agent, ndJsonStream } from '@agentclientprotocol/sdk';

const file = join(process.env.HOME, 'conversation.json');
const saved = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { steps: [], seen: [] };
const save = () => writeFileSync(file, JSON.stringify(saved));
const OPTIONS = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({
  kind,
  optionId: kind,
  name: kind,
}));
let cancel;
const cancelled = new Promise((done) => (cancel = done));
let server;

function open({ params }) {
  [server] = params.mcpServers;
  return { sessionId: 'the session' };
}

/** In plain JSON-RPC, since loading MCP's client would take much of each test's time. */
async function run(command, outside) {
  const { stdin, stdout } = spawn(server.command, server.args, {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const lines = createInterface({ input: stdout })[Symbol.asyncIterator]();
  const send = (message) => stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  async function request(method, params) {
    send({ id: method, method, params });
    return JSON.parse((await lines.next()).value).result;
  }
  const clientInfo = { name: 'agent', version: '1' };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  const { content } = await request('tools/call', { name: 'run', arguments: { command, outside } });
  stdin.end();
  return content[0].text;
}

/** Each resolves with what came of it, or with nothing if it is to be tried again. */
function stepsFor(client, sessionId) {
  const update = (fields) => client.notify('session/update', { sessionId, update: fields });
  async function asking(toolCall, act) {
    await update({ sessionUpdate: 'tool_call', toolCallId: 'c', title: 'Working', ...toolCall });
    const request = { sessionId, toolCall: { toolCallId: 'c' }, options: OPTIONS };
    const { outcome } = await client.request('session/request_permission', request);
    if (outcome.outcome === 'cancelled') return undefined;
    return outcome.optionId === 'allow_once' ? act() : outcome.optionId;
  }
  const shell = (command) => `exit ${spawnSync('sh', ['-c', command]).status}`;
  return {
    edit: (path) =>
      asking({ kind: 'edit', locations: [{ path: resolve(path) }] }, () =>
        shell(`echo new >> ${path}`),
      ),
    shell: (command) => asking({ kind: 'execute', rawInput: { command } }, () => shell(command)),
    unasked: shell,
    run: (command) => run(command, false),
    outside: (command) => run(command, true),
    async spend(used) {
      const cost = { amount: 0.5, currency: 'USD' };
      await update({ sessionUpdate: 'usage_update', used: Number(used), size: 1e6, cost });
      return 'spent';
    },
    async form(message) {
      const requestedSchema = {
        type: 'object',
        properties: { a: { type: 'string', enum: ['x', 'y'] } },
      };
      return (
        await client.request('elicitation/create', {
          sessionId,
          mode: 'form',
          message,
          requestedSchema,
        })
      ).action;
    },
    async hang(title) {
      await update({ sessionUpdate: 'tool_call', toolCallId: 'h', title });
      await cancelled;
      return 'hung';
    },
    say: (text) => text,
  };
}

async function prompt({ params: { sessionId, prompt }, client }) {
  const [{ text }] = prompt;
  saved.steps.push(
    ...[...text.matchAll(/^!(\w+)(?: (.*))?$/gm)].map(([, name, rest]) => [name, rest]),
  );
  saved.seen.push(...(text.match(/^This (was|is) .*/gms) ?? []));
  const steps = stepsFor(client, sessionId);
  let isCancelled = false;
  void cancelled.then(() => (isCancelled = true));
  while (saved.steps.length > 0 && !isCancelled) {
    const [name, rest] = saved.steps[0];
    const outcome = await steps[name](rest);
    if (outcome === undefined) break;
    saved.steps.shift();
    saved.seen.push(outcome.trim());
  }
  save();
  const content = { type: 'text', text: saved.seen.join('\n') };
  await client.notify('session/update', {
    sessionId,
    update: { sessionUpdate: 'agent_message_chunk', content },
  });
  return { stopReason: saved.steps.length > 0 ? 'cancelled' : 'end_turn' };
}

agent({ name: 'scripted' })
  .onRequest('initialize', () => ({ protocolVersion: 1, agentCapabilities: { loadSession: true } }))
  .onRequest('session/new', open)
  .onRequest('session/load', open)
  .onRequest('session/prompt', prompt)
  .onNotification('session/cancel', () => cancel())
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
