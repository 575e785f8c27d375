import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type {
  CallToolResult,
  ServerNotification,
  ServerRequest,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { PersonClient, Question } from '../agents/person-client.js';
import { programName } from '../agents/program-name.js';
import { Waits, type Waiter } from './waits.js';

const MANIFEST = new URL('../../../../package.json', import.meta.url);
const RESUMES =
  'This may take hours. If the call times out, make it again with the same words: they are not asked twice.';
/** It destroys nothing, and reaches nobody but the person for whom the agent works. */
const HARMLESS = { destructiveHint: false, openWorldHint: false };

const words = (most: number) => z.string().trim().min(1).max(most);
const code = z
  .string()
  .regex(/^[a-z\d]{4}$/i)
  .describe('From list_open');

export function createServer(client: PersonClient): McpServer {
  const { version } = z
    .object({ version: z.string() })
    .parse(JSON.parse(readFileSync(MANIFEST, 'utf8')));
  const server = new McpServer({ name: 'onduty', version });
  const waits = new Waits(client);
  const from = () =>
    programName(server.server.getClientVersion()?.name.trim() || 'MCP', process.cwd());

  server.registerTool(
    'remind',
    {
      description:
        'Set your person a reminder, which reaches their chat even after this session has ended.',
      inputSchema: {
        when: words(200).describe(
          'On their clock, such as "in 20 minutes", "tomorrow 9am" or "every Friday at 16:00", or an ISO 8601 instant',
        ),
        text: words(2000),
      },
      annotations: HARMLESS,
    },
    async ({ when, text }) => {
      const { dueAt, repeats } = await client.remind(when, text);
      return said(`The reminder is set for ${dueAt}${repeats ? `, and repeats: ${repeats}` : ''}.`);
    },
  );

  server.registerTool(
    'notify',
    {
      description: 'Tell your person something in chat. It waits for their quiet hours to end.',
      inputSchema: { text: words(8000) },
      annotations: HARMLESS,
    },
    async ({ text }) => {
      await client.notify({ from: from(), text });
      return said('It is queued.');
    },
  );

  server.registerTool(
    'ask',
    {
      description: `Ask your person a question in chat, and wait for their answer. ${RESUMES}`,
      inputSchema: { question: words(8000) },
      annotations: HARMLESS,
    },
    async ({ question }, extra) =>
      outcomeOf(
        await waits.ask({ kind: 'question', from: from(), text: question }, waiterOf(extra)),
      ),
  );

  server.registerTool(
    'request_approval',
    {
      description: `Ask your person in chat to approve something, and wait. An approval is good for one use. ${RESUMES}`,
      inputSchema: {
        action: words(8000).describe('Exactly what you will do, such as the command'),
      },
      annotations: HARMLESS,
    },
    async ({ action }, extra) =>
      outcomeOf(
        await waits.ask({ kind: 'permission', from: from(), text: action }, waiterOf(extra)),
      ),
  );

  server.registerTool(
    'wait',
    {
      description: 'Take up the wait for an earlier question or request for approval.',
      inputSchema: { code },
      annotations: HARMLESS,
    },
    async ({ code }, extra) => outcomeOf(await waits.resume(code, waiterOf(extra))),
  );

  server.registerTool(
    'withdraw',
    {
      description: 'Withdraw a question or a request for approval that you no longer need.',
      inputSchema: { code },
      annotations: HARMLESS,
    },
    async ({ code }) => {
      await client.close(code);
      return said('It is no longer open.');
    },
  );

  server.registerTool(
    'list_open',
    {
      description:
        "List your person's open reminders and tasks, and the questions of their agents.",
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async () => said(JSON.stringify(await client.listOpen())),
  );
  return server;
}

function said(text: string): CallToolResult {
  return { content: [{ type: 'text', text }] };
}

/** Progress keeps a client that counts from the last sign of life from timing out. */
function waiterOf({
  signal,
  _meta,
  sendNotification,
}: RequestHandlerExtra<ServerRequest, ServerNotification>): Waiter {
  const progressToken = _meta?.progressToken;
  let progress = 0;
  return {
    signal,
    onWaiting({ code }) {
      if (progressToken === undefined) return;
      const params = {
        progressToken,
        progress: ++progress,
        message: `Waiting for the answer to ${code}`,
      };
      sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
    },
  };
}

/** Whatever is not the person's answer or their yes is an error, so that it cannot pass for one. */
function outcomeOf({ kind, status, answer }: Question): CallToolResult {
  const comment = answer ? ` They said: ${answer}` : '';
  if (status === 'answered') return said(answer ?? '');
  if (status === 'approved') return said(`Approved.${comment}`);
  const why =
    status === 'rejected'
      ? 'Your person rejected it'
      : status === 'expired'
        ? 'It expired'
        : 'It was withdrawn';
  const upshot = kind === 'permission' ? 'so do not do it' : 'so there is no answer';
  return { ...said(`${why}, ${upshot}.${comment}`), isError: true };
}
