// Does what docs/tutorial.md says, with the commands, files and messages that the page shows.
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LLMock } from '@copilotkit/aimock';
import { expect, it, onTestFinished } from 'vitest';
import { parseDocument } from 'yaml';
import { standIn } from '../platforms/stand-ins/server.js';
import { startTelegram } from '../platforms/stand-ins/telegram.js';
import { blocksOf, readPage } from '../support/manual.js';
import { freePort, until } from '../support/processes.js';
import { createSite } from '../support/site.js';

const ENGLISH = blocksOf(readPage('docs/tutorial.md'));
const CHINESE = blocksOf(readPage('docs/tutorial.zh-CN.md'));

/** In the default quiet hours, which must hold back nothing that the reader waits for. */
const NIGHT = Date.parse('2027-01-04T23:30Z');
const FEED = `<rss version="2.0"><channel><title>Blog</title>
  <item><title>Node.js v26</title><guid>v26</guid></item></channel></rss>`;

const replying = (content) => ({ decision: 'REPLY', actions: [{ type: 'SEND_MESSAGE', content }] });

function answerOfModel({ messages, tools }) {
  // The mock's own count is below one token a word, which doctor takes for a cut prompt.
  const usage = { prompt_tokens: JSON.stringify([messages, tools]).match(/\w+|[^\w\s]+/g).length };
  const calling = (name, value) => ({
    toolCalls: [{ name, arguments: JSON.stringify(value) }],
    usage,
  });
  if (tools.some((tool) => tool.function.name === 'brief'))
    return calling('brief', { items: [{ n: 1, line: 'A new Node.js release is out' }] });

  const text = messages.find(({ role }) => role === 'user').content;
  const data = JSON.parse(/<data>\n(.*)\n<\/data>/s.exec(text)[1]);
  if (data.request) return calling('decide', replying(data.request.steps[0].result));
  return calling(
    'decide',
    text.includes('please deploy')
      ? {
          decision: 'CREATE_TASK',
          actions: [{ type: 'CREATE_TASK', title: 'Deploy the website', assigned_to: 'deployer' }],
        }
      : replying('Keep it short, and say what is in your way.'),
  );
}

/** A line of the page as a pattern. "…" stands for anything, and CODE for an approval's code. */
function patternOf(line) {
  const parts = line.split('…').map((part) => part.trim().replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return new RegExp(parts.join('.*?').replace('CODE', '(\\w{4})'), 's');
}

/** Somebody at a terminal and in a chat, whose platform, model and feed are on loopback. */
async function startReader() {
  const shiftMs = NIGHT - Date.now();
  const now = () => Date.now() + shiftMs;
  const site = await createSite([]);
  const chat = await startTelegram({ now });
  const feed = await standIn({ now, route: () => [200, Buffer.from(FEED)] });
  const model = new LLMock({ host: '127.0.0.1', port: 0 });
  model.on({ model: 'default' }, answerOfModel);
  await model.start();
  onTestFinished(() => Promise.all([site.close(), chat.close(), feed.close(), model.stop()]));

  const cwd = dirname(site.env.ONDUTY_EMPLOYEES_DIR);
  const port = await freePort();
  // The reader sets none of these, so the defaults have to work.
  const env = {
    ONDUTY_EMPLOYEES_DIR: undefined,
    ONDUTY_DATA_DIR: undefined,
    ONDUTY_ADMIN_TOKEN: undefined,
    ONDUTY_PORT: port,
  };
  const transcript = () => chat.posted.map(({ text }) => text).join('\n');
  let code;
  let heard = 0;
  let sent = 0;

  async function onduty(args) {
    const command = site.run('cli', args, { cwd, env, clock: now() });
    expect(await command.exited, command.output).toBe(0);
    code = /pair (\w{5}-\w{5})/.exec(command.output)?.[1] ?? code;
  }

  /** There is no terminal, so flags and .env answer its questions. */
  async function init(args) {
    await onduty([...args, '--yes', '--platform', 'telegram', '--base-url', `${model.url}/v1`]);
    await writeFile(join(cwd, '.env'), `ADA_TELEGRAM_BOT_TOKEN=${chat.settings().values.botToken}`);
    const file = join(cwd, 'employees/ada/employee.yaml');
    const config = parseDocument(await readFile(file, 'utf8'));
    config.setIn(['channels', 'telegram', 'apiUrl'], chat.url);
    await writeFile(file, String(config));
  }

  return {
    transcript,

    async run(line) {
      if (line === 'npm start') return site.start({ cwd, env, port, clock: now() });
      expect(line).toMatch(/^npm run onduty -- /);
      const args = line.split(' ').slice(4);
      return args[0] === 'init' ? init(args) : onduty(args);
    },

    async save({ lead, text }) {
      const [, path] = [...lead.matchAll(/`(employees\/\S+)`/g)].at(-1);
      const write = lead.includes('to the end of') ? appendFile : writeFile;
      await write(join(cwd, path), text.replaceAll(/https?:\/\/[^\s']+/g, feed.url));
    },

    say: (text) =>
      chat.push({ id: ++sent, from: chat.people[0], text: text.replace('CODE', code) }),

    async hear(line) {
      const pattern = patternOf(line);
      const match = await until(line, () => pattern.exec(transcript().slice(heard)), 30).catch(() =>
        expect.fail(`Ada never said "${line}", only:\n${transcript()}`),
      );
      heard += match.index + match[0].length;
      code = match[1] ?? code;
    },
  };
}

it('leads from nothing to a reminder, an answer, a brief and an approved task', async () => {
  const reader = await startReader();

  for (const block of ENGLISH) {
    const lines = block.text.trimEnd().split('\n');
    if (block.language === 'sh') {
      for (const line of lines) await reader.run(line);
    } else if (block.language === 'text') {
      for (const line of lines) {
        const [, speaker, words] = /^(You|Ada)> (.*)$/.exec(line);
        await (speaker === 'You' ? reader.say(words) : reader.hear(words));
      }
    } else {
      await reader.save(block);
    }
  }

  expect(reader.transcript()).toMatch(
    /Reminder: .*Keep it short.*new Node\.js release.*Approval.*Approval.*Pretended/s,
  );
}, 300_000);

it('has the same commands and files in Chinese, with as many messages', () => {
  const steps = (blocks) =>
    blocks.map(({ language, text }) =>
      language === 'text' ? text.split('\n').length : text.replaceAll(/ # .*/g, ''),
    );
  expect(steps(CHINESE)).toEqual(steps(ENGLISH));
});
