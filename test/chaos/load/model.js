import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { answerWithCall } from '../../support/tool-call.js';

/** Long enough for faults to fall in the middle of a turn. */
const THINK_MS = 1000;

export const ANSWERS = { found: 'I have read the history.', missed: 'I could not look that up.' };

/** A model that searches the history, if it may, and then says whether that worked. */
export async function startModel(host) {
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return response.destroy();
    await sleep(THINK_MS);
    answerWithCall(response, ...nextCall(body));
  });
  await once(server.listen(0, host), 'listening');
  return { url: `http://${host}:${server.address().port}/v1` };
}

function nextCall({ messages, tools }) {
  const result = messages.find(({ role }) => role === 'tool');
  const maySearch = tools.some((tool) => tool.function.name === 'search_history');
  if (maySearch && !result) return ['search_history', { query: 'spare keys' }];
  const reply =
    result && Array.isArray(JSON.parse(result.content).messages) ? ANSWERS.found : ANSWERS.missed;
  return ['decide', { decision: 'REPLY', actions: [{ type: 'SEND_MESSAGE', content: reply }] }];
}
