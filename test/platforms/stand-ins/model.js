import { EventEmitter, once } from 'node:events';
import { standIn } from './server.js';

/** A model that thinks until it is told what to decide. */
export async function startModel({ now }) {
  const decisions = new EventEmitter();
  const server = await standIn({
    now,
    async route() {
      const [decision] = await once(decisions, 'decision');
      const call = { name: 'decide', arguments: JSON.stringify(decision) };
      const message = {
        role: 'assistant',
        content: null,
        tool_calls: [{ id: 'c1', type: 'function', function: call }],
      };
      const usage = { prompt_tokens: 10, completion_tokens: 10, total_tokens: 20 };
      return [
        200,
        { id: 'r1', choices: [{ index: 0, finish_reason: 'tool_calls', message }], usage },
      ];
    },
  });
  return Object.assign(server, {
    yaml: { provider: 'openai', model: 'slow', baseUrl: `${server.url}/v1` },
    isThinking: () => decisions.listenerCount('decision') > 0,
    decide: (decision) => decisions.emit('decision', decision),
  });
}
