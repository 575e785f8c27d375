// What a turn adds to the log on disk. A few at a time on many shards, turns seldom share a commit.
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LLMock } from '@copilotkit/aimock';
import { STREAM } from '@onduty/log';
import { until } from '../../support/processes.js';
import { replying } from '../../support/team.js';
import { check, show } from '../support/report.js';
import { query, streamState } from '../support/servers.js';
import { prose, question, reminderRequest } from '../support/talk.js';
import { sum } from '../support/usage.js';
import { employeeId } from '../support/workload.js';

const PEOPLE = { boss: 'en', lee: 'zh', sam: 'en', wang: 'zh', kim: 'en' };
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
    await measure('a turn by rules', 1500, installation, 1, turnsOf(5, reminderRequest));
    await measure("a model's turn", 4000, installation, scaled(2), turnsOf(2, question));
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

/** NATS compresses a block of 8 MB once it is full, so this goes from one block's start to another's. */
async function measure(what, limit, installation, blocks, turn) {
  const { dataDir } = installation;
  const before = await sizesOf(installation);
  const last = blocksIn(dataDir).length + blocks;
  let turns = 0;
  const client = async () => {
    while (blocksIn(dataDir).length < last) await turn(turns++);
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const after = await sizesOf(installation);

  const each = (name) => (after[name] - before[name]) / turns;
  // What the first block held at the start is counted against the turns.
  check(`log on disk, ${what}`, each('fullBlocks'), 'bytes', limit);
  show('  before compression', each('bytes'), 'bytes');
  show('  Postgres', each('postgres'), 'bytes');
  show('  turns', turns);
  show('  commits a turn', each('messages'));
  show('  calls to a model a turn', each('calls'));
}

async function sizesOf(installation) {
  const { dataDir } = installation;
  await installation.settle();
  await until('compression', () => !filesIn(dataDir).some((file) => file.endsWith('.tmp')));
  const fullBlocks = sum(
    blocksIn(dataDir)
      .slice(0, -1)
      .map((file) => statSync(file).size),
  );
  const projected = await query(
    dataDir,
    `SELECT pg_database_size(current_database())::float AS postgres,
      (SELECT count(*) FROM onduty.events WHERE type = 'model.called')::int AS calls`,
  );
  return { fullBlocks, ...projected, ...(await streamState(dataDir)) };
}

function filesIn(dataDir) {
  const folder = join(dataDir, 'nats/jetstream/ONDUTY/streams', STREAM, 'msgs');
  const names = readdirSync(folder).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  return names.map((name) => join(folder, name));
}

function blocksIn(dataDir) {
  return filesIn(dataDir).filter((file) => file.endsWith('.blk'));
}
