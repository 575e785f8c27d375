import { hash, randomBytes } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LLMock } from '@copilotkit/aimock';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { pdfOf, WAV } from '../../libs/documents/src/samples.fixture.js';
import { query } from '../bench/support/servers.js';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';
import { doing, replying, task } from '../support/team.js';

const KEY = 'plum-orchard-42';
const PEOPLE = ['boss', 'lee', 'sam'];

/** Sends back the digest of the file that it was given, as a file. */
const DIGESTER = `
  const [{ path }] = JSON.parse(fs.readFileSync(0, 'utf8')).input_context.files;
  fs.writeFileSync('digest.bin', require('crypto').createHash('sha256').update(fs.readFileSync(path)).digest());
  console.log(JSON.stringify({ status: 'completed', summary: 'Summed', artifacts: ['digest.bin'] }));
`;

const deciding = (proposal) => ({
  toolCalls: [{ name: 'decide', arguments: JSON.stringify(proposal) }],
});

let site, mock, onduty;
/** What the `main` model answers, given a request. */
let main;

beforeAll(async () => {
  mock = new LLMock({ host: '127.0.0.1', port: 0 });
  mock.on({ model: 'main' }, (request) => main(request));
  mock.on({ model: 'spare' }, deciding(replying('From the spare.')));
  mock.onTranscription({ transcription: { text: 'Is it raining?' } });
  await mock.start();

  site = await createSite([]);
  site.env.MODEL_KEY = KEY;
  for (const provider of ['openai', 'anthropic']) {
    const endpoint = { provider, baseUrl: `${mock.url}/v1`, apiKey: '${MODEL_KEY}' };
    await site.writeEmployee(provider, {
      model: {
        ...endpoint,
        model: 'main',
        timeout: '5m',
        fallback: { ...endpoint, model: 'spare' },
      },
      transcription: { model: 'ears', baseUrl: endpoint.baseUrl, apiKey: endpoint.apiKey },
      people: Object.fromEntries(PEOPLE.map((id) => [id, { channels: { webhook: id } }])),
      outbox: { quietHours: false },
      executors: {
        digester: { kind: 'command', command: [process.execPath, '-e', DIGESTER], level: 'L0' },
        sre: { kind: 'command', command: [process.execPath, '--version'], level: 'L3' },
      },
    });
  }
  onduty = await site.start();
});

afterAll(async () => {
  await site?.close();
  await mock?.stop();
});

/** Waits for deliveries that come after this call. */
function fromNow() {
  const start = site.sink.deliveries.length;
  return (conversation, kind = 'reply') =>
    until(`a ${kind} for ${conversation}`, () =>
      site.sink.deliveries
        .slice(start)
        .find((one) => one.conversation === conversation && one.kind === kind),
    );
}

async function answerTo(text, { employee = 'openai', from = 'boss', ...rest } = {}) {
  const delivered = fromNow();
  await onduty.write(text, { employee, from, ...rest });
  return (await delivered(from)).text;
}

async function factsOf(type, employee = 'openai') {
  const events = await onduty.list('events', employee);
  return events.filter((event) => event.type === type).map(({ data }) => data);
}

it.each([
  ['openai', '/v1/chat/completions'],
  ['anthropic', '/v1/messages'],
])('answers through the client for %s', async (employee, path) => {
  main = () => deciding(replying('巴黎。'));
  expect(await answerTo('法国的首都是哪里？', { employee })).toBe('巴黎。');
  expect(mock.getLastRequest().path).toBe(path);
});

it('stores once what prompts repeat, and shows each as the model saw it', async () => {
  main = () => deciding(replying('It depends.'));
  for (const topic of ['tides', 'comets', 'glaciers'])
    await answerTo(`How would you explain ${topic} to a child?`, { from: 'sam' });
  const seen = mock.getLastRequest().body.messages;

  const calls = (await onduty.list('events', 'openai')).filter(
    (one) => one.type === 'model.called',
  );
  const { id } = calls.at(-1);
  for (const route of ['events', `why/${id}`, `events/${id}/chain`]) {
    const { data } = (await onduty.list(route, 'openai')).find((event) => event.id === id);
    expect(data.prompt).toEqual(seen.map(({ role, content }) => ({ role, text: content })));
  }
  const statement = `SELECT data FROM onduty.events WHERE id = '${id}'`;
  const { data } = await query(site.env.ONDUTY_DATA_DIR, statement);
  expect(data.prompt[0].text).toBe('');
  expect(data.prompt[1].text).not.toContain('tides');
});

it('loads a skill that was saved while it ran, with its secret masked', async () => {
  const dir = join(site.env.ONDUTY_EMPLOYEES_DIR, 'anthropic/skills/deploy');
  await mkdir(dir, { recursive: true });
  await writeFile(join(dir, 'SKILL.md'), `---\ndescription: Use when: deploying\n---\nUse ${KEY}`);
  const listed = async () => (await onduty.list('skills', 'anthropic'))[0];
  expect(await until('the skill', listed)).toMatchObject({
    name: 'deploy',
    source: 'folder',
    instructions: 'Use [secret]',
  });

  const loading = { toolCalls: [{ name: 'load_skill', arguments: '{"name":"deploy"}' }] };
  const answers = [loading, deciding(replying('With the key.'))];
  main = () => answers.shift();
  expect(await answerTo('How do we deploy?', { employee: 'anthropic' })).toBe('With the key.');
  expect(JSON.stringify(mock.getLastRequest().body)).toContain('Use [secret]');

  const removing = (name) => onduty.request('DELETE', `/v1/employees/anthropic/skills/${name}`, {});
  expect([(await removing('deploy')).status, (await removing('none')).status]).toEqual([409, 404]);
});

it('sends prose back once, and never to the chat', async () => {
  const answers = [{ content: 'Let me think aloud.' }, deciding(replying('Rome.'))];
  main = () => answers.shift();
  expect(await answerTo('What is the capital of Italy?')).toBe('Rome.');

  let calls = 0;
  main = () => ({ content: `Thinking aloud, take ${++calls}.` });
  expect(await answerTo('And of Spain?')).toMatch(/^Sorry, I couldn't work out what to do/);
  expect(calls).toBe(2);
});

it.each([
  ['openai', 'content_filter'],
  ['anthropic', 'refusal'],
])('tells a refusal by %s plainly, without asking the fallback', async (employee, finishReason) => {
  main = () => ({ content: 'Against my rules.', finishReason });
  expect(await answerTo('Tell me a rude joke', { employee })).toMatch(/^Sorry, I can't think/);
});

it('lets a model that hangs delay no other conversation, and no reminder', async () => {
  let release;
  main = () => new Promise((resolve) => (release = resolve));
  await onduty.write('What is the meaning of life?', { employee: 'openai', from: 'sam' });
  await until('the call that hangs', () => release);

  main = () => deciding(replying('Oslo.'));
  expect(await answerTo('What is the capital of Norway?')).toBe('Oslo.');
  const delivered = fromNow();
  await answerTo('remind me in 2 seconds to stretch', { from: 'lee' });
  expect((await delivered('lee', 'reminder')).text).toContain('stretch');

  const atLast = fromNow();
  release(deciding(replying('Forty-two.')));
  expect((await atLast('sam')).text).toBe('Forty-two.');
});

it('prints the whole chain with `onduty why`', async () => {
  main = () => deciding({ ...replying('Lima.'), reason: 'Common knowledge' });
  await answerTo('What is the capital of Peru?', { id: 'peru' });
  await until('the receipt', async () => {
    const { items } = await onduty.get('/v1/employees/openai/why/peru');
    return items.some(({ type }) => type === 'send.confirmed');
  });

  const { url } = await onduty.request('GET', '/readyz');
  const env = { ONDUTY_URL: new URL(url).origin, ONDUTY_TOKEN: site.env.ONDUTY_ADMIN_TOKEN };
  const why = site.run('cli', ['why', 'peru', '--employee', 'openai'], { env });
  expect(await why.exited, why.output).toBe(0);
  const chain = [
    /boss wrote in boss:\s+\| What is the capital of Peru\?/,
    /main saw \(system\):.*Keep your promises\./,
    /main saw \(user\):.*capital of Peru/,
    /main proposed:.*Common knowledge/,
    /allowed by the rule same-conversation, under policy version 1/,
    /the channel confirmed it/,
  ];
  expect(why.output).toMatch(new RegExp(chain.map(({ source }) => source).join('.*'), 's'));
});

it('keeps the key out of the events and the output, whoever repeats it', async () => {
  main = () => deciding(replying(`It might be ${KEY} indeed.`));
  expect(await answerTo(`Is it ${KEY} then?`)).toBe('It might be [secret] indeed.');
  main = () => ({ status: 401, error: { message: `Incorrect: ${KEY}` } });
  await answerTo('Are you still there, then?');

  await until('the failure on record', async () =>
    (await factsOf('model.called')).some(({ problem }) => problem?.includes('401')),
  );
  const events = JSON.stringify(await onduty.list('events', 'openai'));
  expect(events).toContain('Is it [secret] then?');
  expect(events + onduty.output).not.toContain(KEY);
});

it('keeps an L3 request through kill -9, and creates its task once if approved twice', async () => {
  main = () => deciding(doing(task('sre')));
  const delivered = fromNow();
  await onduty.write('Release version 2', { employee: 'openai', from: 'lee' });
  await delivered('boss', 'approval');
  await until('every receipt', async () => {
    const [queued, confirmed] = [await factsOf('message.queued'), await factsOf('send.confirmed')];
    return queued.at(-1).text.includes('Do the work') && queued.length === confirmed.length;
  });
  await onduty.kill();

  onduty = await site.start();
  const [{ code }] = await factsOf('approval.requested');
  expect(await factsOf('task.created')).toEqual([]);
  await answerTo(`approve ${code}`);
  await answerTo(`approve ${code}`);
  await until('the second verdict', async () =>
    (await factsOf('verdict.reached')).some(({ rule }) => rule === 'approval-settled'),
  );
  expect(await factsOf('task.created')).toMatchObject([{ executor: 'sre', level: 'L3' }]);
}, 240_000);

// Last, since a 429 opens the main model's breaker for as long as its Retry-After says.
it.each(['openai', 'anthropic'])('asks the fallback when %s answers 429', async (employee) => {
  main = () => ({ status: 429, error: { message: 'Slow down' } });
  expect(await answerTo('What is the capital of Chile?', { employee })).toBe('From the spare.');
});

/** A model that reads a file, and answers with what it read. */
function quoting(name) {
  return ({ messages }) => {
    const result = messages.find(({ role }) => role === 'tool');
    if (!result)
      return { toolCalls: [{ name: 'read_attachment', arguments: JSON.stringify({ name }) }] };
    const { text, error } = JSON.parse(result.content);
    return deciding(replying(`"${text ?? error}"`));
  };
}

const attached = (name, bytes) => ({ attachments: [{ name, data: bytes.toString('base64') }] });

it('reads a PDF and a voice note that come through the API, and a file in a rehearsal', async () => {
  main = quoting('发票');
  expect(await answerTo('how much is it?', attached('发票', pdfOf(['合计 1200 元'])))).toContain(
    '合计 1200 元',
  );
  main = quoting('note');
  expect(await answerTo('', attached('note', WAV))).toContain('Is it raining?');

  const message = { conversation: 'boss', sender: { id: 'boss' }, text: '' };
  const body = { ...message, ...attached('note', Buffer.from('Dry')) };
  const rehearsed = await onduty.request('POST', '/v1/employees/openai/rehearse', body);
  expect((await rehearsed.json()).actions).toMatchObject([{ content: '"Dry"' }]);
});

it("gives an executor a file that is larger than a message of NATS's, and sends its file back", async () => {
  const bytes = randomBytes(9_000_000);
  main = () => deciding(doing(task('digester')));
  await onduty.write('could you have this summed?', {
    employee: 'openai',
    ...attached('a.bin', bytes),
  });
  const sent = await until('a file', () => site.sink.deliveries.find((one) => one.attachments));
  expect(sent.attachments).toEqual([
    {
      name: 'digest.bin',
      mediaType: 'application/octet-stream',
      data: hash('sha256', bytes, 'base64'),
    },
  ]);
});
