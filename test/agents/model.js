import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const stream = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

/** Anthropic's Messages API, with Claude Code's tools. */
function messages(step, id, cwd) {
  const [name, input] = step.write
    ? ['Write', { file_path: `${cwd}/${step.write}`.replace(/^.*\/\//, '/'), content: 'new\n' }]
    : [step.shell ? 'Bash' : 'mcp__onduty__run', { command: step.shell ?? step.run }];
  const [block, delta] = step.say
    ? [
        { type: 'text', text: '' },
        { type: 'text_delta', text: step.say },
      ]
    : [
        { type: 'tool_use', id: `toolu_${id}`, name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ];
  const usage = { input_tokens: 1000, output_tokens: 10 };
  const message = {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model: 'claude-sonnet-5-6',
    content: [],
    usage,
  };
  return stream([
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: step.say ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ]);
}

/** OpenAI's Responses API, with Codex's tools. */
function responses(step, id) {
  const call = { id: `fc_${id}`, call_id: `call_${id}` };
  let item = {
    ...call,
    type: 'function_call',
    namespace: 'mcp__onduty',
    name: 'run',
    arguments: JSON.stringify({ command: step.run }),
  };
  if (step.shell) {
    item = {
      ...call,
      type: 'function_call',
      name: 'exec_command',
      arguments: JSON.stringify({ cmd: step.shell }),
    };
  } else if (step.write) {
    const input = `*** Begin Patch\n*** Add File: ${step.write}\n+new\n*** End Patch`;
    item = { ...call, type: 'custom_tool_call', name: 'apply_patch', input };
  } else if (step.say) {
    item = {
      id: `msg_${id}`,
      type: 'message',
      role: 'assistant',
      content: [{ type: 'output_text', text: step.say }],
    };
  }
  const usage = { input_tokens: 1000, output_tokens: 10, total_tokens: 1010 };
  return stream([
    { type: 'response.created', response: { id: `resp_${id}` } },
    {
      type: 'response.output_item.added',
      output_index: 0,
      item: { ...item, ...(step.say && { content: [] }) },
    },
    ...(step.say
      ? [
          {
            type: 'response.output_text.delta',
            item_id: item.id,
            output_index: 0,
            content_index: 0,
            delta: step.say,
          },
        ]
      : []),
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { id: `resp_${id}`, usage } },
  ]);
}

/** A model on loopback that takes one of `steps` each time that an agent asks what to do next. */
export async function startModel() {
  const model = { steps: [], requests: [], strays: [] };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const [path] = request.url.split('?');
    const answer = { '/v1/messages': messages, '/v1/responses': responses }[path];
    if (!answer) {
      model.strays.push(path);
      return response.writeHead(404).end('{}');
    }
    // An agent also asks for titles and the like, without the rules of its work.
    const isWork = body.includes('mcp__onduty');
    if (isWork) model.requests.push({ headers: request.headers, body });
    const step = isWork ? model.steps.shift() : { say: 'Work' };
    // With no step it keeps the agent waiting.
    if (!step) return;
    const cwd = /\/[\w/.-]{1,200}\/sessions\/\w+\/tree/.exec(body)?.[0];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(answer(step, crypto.randomUUID().replaceAll('-', ''), cwd));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}`, close });
}
