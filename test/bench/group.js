// A busy group chat with a few real requests in it, a scripted model, and tasks of one length.
import { setTimeout as sleep } from 'node:timers/promises';
import { LLMock } from '@copilotkit/aimock';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

const MESSAGES = 300;
const REQUESTS = 20;
const GAP_MS = 200;
const TASK_SECONDS = 40;
const WANTED = { modelCalls: 60, ratio: 1.1 };

const PEOPLE = ['amy', 'bo', 'cy', 'di', 'ed', 'flo', 'gus'];
/** The first is picked by the listening rule, and the model has nothing to say to it. */
const NOISE = [
  'that outage last year was something',
  'lunch, anyone?',
  '今天的会改到三点了',
  'remind me what we called that project',
  '👍',
  'ok',
  '收到',
  'I asked Ada yesterday and she was quick',
  'cancel my ticket please, Bo',
  '周报我下午交',
];

function decide({ messages }) {
  const { new_messages: said } = JSON.parse(
    /<data>\n(.*)\n<\/data>/s.exec(messages.at(-1).content)[1],
  );
  const title = /report \d+/.exec(said.map(({ text }) => text).join())?.[0];
  const decision = title
    ? { decision: 'CREATE_TASK', actions: [{ type: 'CREATE_TASK', title, assigned_to: 'analyst' }] }
    : { decision: 'IGNORE' };
  return { toolCalls: [{ name: 'decide', arguments: JSON.stringify(decision) }] };
}

const model = new LLMock({ host: '127.0.0.1', port: 0 });
model.on({ model: 'scripted' }, decide);
await model.start();
const site = await createSite();
try {
  const result = JSON.stringify({ status: 'completed', summary: 'All is well' });
  await site.writeEmployee('ada', {
    model: { provider: 'openai', model: 'scripted', baseUrl: `${model.url}/v1` },
    inbox: { listen: [{ keywords: ['outage'] }] },
    executors: {
      analyst: {
        kind: 'command',
        command: ['sh', '-c', 'sleep "$0" && echo "$1"', String(TASK_SECONDS), result],
        level: 'L0',
      },
    },
  });
  const onduty = await site.start({ env: { ONDUTY_CONCURRENCY: REQUESTS } });

  const askedAt = new Map();
  for (let n = 0; n < MESSAGES; n++) {
    const where = { conversation: 'team', group: true, from: PEOPLE[n % PEOPLE.length] };
    if (n % (MESSAGES / REQUESTS) === 7) {
      askedAt.set(`thread-${n}`, Date.now());
      await onduty.write(`could you go through report ${n}?`, {
        ...where,
        mentioned: true,
        thread: `thread-${n}`,
      });
    } else {
      await onduty.write(NOISE[n % NOISE.length], where);
    }
    await sleep(GAP_MS);
  }
  const results = () =>
    site.sink.ofKind('result').filter(({ text }) => text.includes('All is well'));
  await until('every result', () => results().length >= REQUESTS, 3 * TASK_SECONDS);

  const seconds = results()
    .map(({ thread, at }) => (at - askedAt.get(thread)) / 1000)
    .sort((a, b) => a - b);
  const p95 = seconds[Math.ceil(0.95 * seconds.length) - 1];
  const figures = {
    reported: new Set(results().map(({ thread }) => thread)).size,
    answersToNoise: site.sink.deliveries.filter(({ thread }) => !askedAt.has(thread)).length,
    modelCalls: model.getRequests().length,
    p95Seconds: p95,
    ratio: Number((p95 / TASK_SECONDS).toFixed(3)),
  };
  console.log(JSON.stringify(figures));
  const reached =
    figures.reported === REQUESTS &&
    figures.answersToNoise === 0 &&
    figures.modelCalls <= WANTED.modelCalls &&
    figures.ratio <= WANTED.ratio;
  if (!reached) process.exitCode = 1;
} finally {
  await site.close();
  await model.stop();
}
