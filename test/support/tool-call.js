/** Ends a response as an OpenAI-compatible server does when its model calls one tool. */
export function answerWithCall(response, name, fields) {
  const call = {
    id: name,
    type: 'function',
    function: { name, arguments: JSON.stringify(fields) },
  };
  const message = { role: 'assistant', content: null, tool_calls: [call] };
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: 'tool_calls' }] }));
}
