import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { checkTranscription } from './transcription.js';

it.each([
  ['right', { status: 'ok' }],
  ['wrong', { status: 'problem', what: expect.stringContaining('HTTP 401') }],
])('tries a recording with the %s key', async (key, finding) => {
  const server = createServer(async (request, response) => {
    const isRecording = (await buffer(request)).includes('WAVEfmt ');
    const isTaken = isRecording && request.headers.authorization === 'Bearer right';
    response.writeHead(isTaken ? 200 : 401).end(isTaken ? '{"text":""}' : '{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const endpoint = { model: 'whisper-1', baseUrl, apiKey: '${KEY}' };
  expect(await checkTranscription(endpoint, { KEY: key })).toMatchObject([finding]);
});
