// What a turn adds to the log on disk. A few at a time on many shards, turns seldom share a commit.
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LLMock } from '@copilotkit/aimock';
import { STREAM } from '@onduty/log';
import { replying } from '../../support/team.js';
import { check, show } from '../support/report.js';
import { query, streamState } from '../support/servers.js';
import { prose, question, reminderRequest } from '../support/talk.js';
import { employeeId } from '../support/workload.js';

const PEOPLE = { boss: 'en', lee: 'zh', sam: 'en', wang: 'zh', kim: 'en' };
const MOST_BYTES = { rules: 1500, model: 4000 };
const SHARDS = 64;
const CLIENTS = 8;
const REPLY_WITHIN_MS = 60_000;

export async function measureLog({ install, scaled }) {
  const model = new LLMock({ host: '127.0.0.1', port: 0 });
  model.on({ model: 'main' }, ({ messages }) => {
    const language = messages.at(-1).content.includes('"language":"zh"') ? 'zh' : 'en';
    const proposal = { ...replying(prose(language, 15, 80)), reason: prose('en', 5, 15) };
    return { toolCalls: [{ name: 'decide', arguments: JSON.stringify(proposal) }] };
  });
  await model.start();
  try {
    const installation = await install({ config: configFor(model), shards: SHARDS });
    const { employees, site } = installation;
    for (let n = 0; n < employees; n++) {
      const duties = Array.from({ length: 40 }, () => `- ${prose('en', 5, 35)}\n`);
      writeFileSync(
        join(site.env.ONDUTY_EMPLOYEES_DIR, employeeId(n), 'AGENTS.md'),
        duties.join(''),
      );
    }
    await installation.start();

    /** Goes round the employees and the first few people, so that conversations interleave. */
    const turnsOf = (people, write) => (n) => {
      const from = Object.keys(PEOPLE)[Math.floor(n / employees) % people];
      return takeTurn(installation, write(PEOPLE[from]), {
        employee: employeeId(n % employees),
        from,
      });
    };
    const byRules = await measure(installation, scaled(4000), turnsOf(5, reminderRequest));
    report('a turn by rules', byRules, MOST_BYTES.rules);
    const byModel = await measure(installation, scaled(2000), turnsOf(2, question));
    report("a model's turn", byModel, MOST_BYTES.model);
    const prompt = model.getLastRequest().body.messages.map(({ content }) => content);
    show('  its last prompt', Buffer.byteLength(prompt.join('')), 'bytes');
  } finally {
    await model.stop();
  }
}

function configFor({ url }) {
  return {
    model: { provider: 'openai', model: 'main', baseUrl: `${url}/v1` },
    people: Object.fromEntries(
      Object.keys(PEOPLE).map((id) => [id, { channels: { webhook: id } }]),
    ),
  };
}

async function takeTurn({ onduty, site }, text, address) {
  const { deliveries } = site.sink;
  const [earlier, deadline] = [deliveries.length, Date.now() + REPLY_WITHIN_MS];
  const response = await onduty.write(text, address);
  if (response.status !== 202) throw new Error(`a request was refused: ${await response.text()}`);
  const isReply = (one) => one.employee === address.employee && one.conversation === address.from;
  while (!deliveries.slice(earlier).some(isReply)) {
    if (Date.now() > deadline) throw new Error(`no reply to: ${text}`);
    await sleep(10);
  }
}

/** What each turn adds, on average. */
async function measure(installation, turns, turn) {
  const before = await sizesOf(installation);
  let taken = 0;
  const client = async () => {
    while (taken < turns) await turn(taken++);
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const after = await sizesOf(installation);
  return { turns, each: (name) => (after[name] - before[name]) / turns };
}

function report(what, { turns, each }, mostBytes) {
  check(`log on disk, ${what}`, each('disk'), 'bytes', mostBytes);
  show('  Postgres', each('postgres'), 'bytes');
  show('  turns', turns);
  show('  commits a turn', each('messages'));
  show('  calls to a model a turn', each('calls'));
}

async function sizesOf(installation) {
  const { dataDir } = installation;
  await installation.settle();
  const projected = await query(
    dataDir,
    `SELECT pg_database_size(current_database())::float AS postgres,
      (SELECT count(*) FROM onduty.events WHERE type = 'model.called')::int AS calls`,
  );
  return { ...projected, ...(await streamState(dataDir)), disk: bytesOnDisk(dataDir) };
}

function bytesOnDisk(dataDir) {
  const folder = join(dataDir, 'nats/jetstream/ONDUTY/streams', STREAM, 'msgs');
  return readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}
