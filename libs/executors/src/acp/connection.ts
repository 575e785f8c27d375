import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
  type ClientApp,
  type ClientContext,
  type InitializeResponse,
  type NewSessionRequest,
} from '@agentclientprotocol/sdk';
import { untilAborted } from '@onduty/net';
import { startProgram, type Program } from '@onduty/sandbox';
import { MAX_OUTPUT_BYTES, readLines } from '../program.js';

const GREETING_MS = 60_000;
/** For an agent whose input has ended to write its conversation down. */
const FAREWELL_MS = 1500;
const LAST_LINES_KEPT = 10;
/** These would crowd out the line that names the cause. */
const BLANK_OR_FRAME = /^\s*$|^\s+at /;

/** Starts an agent, and ends it after `use`. A failure names the agent's own last words. */
export async function withAgent<Value>(
  program: Program & { signal: AbortSignal },
  client: ClientApp,
  use: (agent: ClientContext, greeting: InitializeResponse) => Promise<Value>,
): Promise<Value> {
  const { child, ended, end, complaint } = await startProgram(program);
  let lastLines: string[] = [];
  readLines(child.stderr, MAX_OUTPUT_BYTES, (line) => {
    if (!BLANK_OR_FRAME.test(line)) lastLines = [...lastLines, line].slice(-LAST_LINES_KEPT);
  });
  const stream = ndJsonStream(
    Writable.toWeb(child.stdin),
    Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>,
  );
  const connection = client.connect(stream);
  const silence = setTimeout(() => {
    connection.close(new Error('It does not answer in the Agent Client Protocol.'));
  }, GREETING_MS);

  try {
    const greeting = await untilAborted(
      connection.agent.request('initialize', {
        protocolVersion: PROTOCOL_VERSION,
        clientInfo: { name: 'onduty', version: '1' },
        clientCapabilities: { elicitation: { form: {} } },
      }),
      program.signal,
    );
    clearTimeout(silence);
    return await use(connection.agent, greeting);
  } catch (error) {
    const isAnswer = error instanceof RequestError;
    const detail = isAnswer && error.data ? JSON.stringify(error.data) : '';
    const fault = isAnswer ? undefined : await Promise.race([ended, sleep(FAREWELL_MS, undefined)]);
    const words = [`The agent failed. ${detail}`.trim(), fault ?? complaint(), ...lastLines];
    throw new Error(words.join('\n').trim(), { cause: error });
  } finally {
    clearTimeout(silence);
    child.stdin.end();
    const timer = setTimeout(end, FAREWELL_MS);
    await ended;
    clearTimeout(timer);
    connection.close();
  }
}

/** Loading is the older way, which also replays the conversation. */
export function resumeMethodOf({ agentCapabilities: can }: InitializeResponse) {
  if (can?.sessionCapabilities?.resume) return 'session/resume';
  return can?.loadSession ? 'session/load' : undefined;
}

/** Resolves with the session's id, unless there is none that the agent can take up. */
export async function resume(
  agent: ClientContext,
  greeting: InitializeResponse,
  settings: NewSessionRequest,
  sessionId: string | undefined,
): Promise<string | undefined> {
  const method = resumeMethodOf(greeting);
  if (sessionId === undefined || !method) return undefined;
  try {
    await agent.request(method, { ...settings, sessionId });
    return sessionId;
  } catch (error) {
    if (error instanceof RequestError) return undefined;
    throw error;
  }
}
