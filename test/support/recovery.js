import { hash } from 'node:crypto';
import { PromptIndex } from '@onduty/employee';
import { withWholePrompts } from '../../libs/archive/src/prompts.ts';
import { claim } from './worker.js';
import { doing, inGroup, replying, task, teamWorld } from './team.js';

/** Each stands for one way in which Lee's words travel. */
export const LEES_WORDS = ['zolpidem', 'lumbago', 'marzipan', 'quokka', 'okapi', '痛风', 'narwhal'];

const ARTIFACT = `narwhal ${'row '.repeat(1000)}`;
const OTHERS_ARTIFACT = `walrus ${'row '.repeat(1000)}`;

const objectOf = (text) => ({
  kind: 'object',
  name: hash('sha256', text),
  bytes: Buffer.from(text),
});

/** Has a world store its prompts as the loop does. */
export function shorteningPrompts(world) {
  const index = new PromptIndex();
  const commit = world.commit.bind(world);
  world.commit = (writer, events) => {
    const stored = events.map((one) => (one.type === 'model.called' ? index.shorten(one) : one));
    commit(writer, stored);
    for (const event of stored) index.remember(event);
  };
  return world;
}

/** The texts of each call's prompt, whole. */
export async function promptsIn(items) {
  const whole = await collect((await withWholePrompts(() => items))());
  return whole
    .flatMap(({ payload }) => (payload ? JSON.parse(payload).events : []))
    .filter(({ type }) => type === 'model.called')
    .map(({ data }) => data.prompt.map(({ text }) => text));
}

/** A day in which Lee and the boss both talk, and the objects that it leaves. */
export function busyDay({ said = 'hello', artifact = OTHERS_ARTIFACT } = {}) {
  const world = shorteningPrompts(teamWorld());
  const lee = { from: 'lee' };
  const objects = [objectOf(ARTIFACT), objectOf(artifact)];
  const finish = ({ name, bytes }, summary) => {
    const artifacts = [{ name: 'table', text: String(bytes).slice(0, 100), ref: name }];
    claim(world).finish('completed', summary, { artifacts });
  };

  world.say('remind me tomorrow at 3pm to buy zolpidem', lee);
  world.say('remind me tomorrow at 3pm to call Sam');
  world.say('remember that I am allergic to marzipan', lee);
  world.say('my "lumbago" is back again,\nso I am staying at home today', {
    ...lee,
    ...inGroup,
    mentioned: false,
  });
  world.say('痛风', { ...lee, ...inGroup, mentioned: false });
  world.script(replying('Lee wrote: my "lumbago" is back again,\nso I am staying at home today'));
  world.say('why is the office so empty?', inGroup);
  world.script(doing(task('analyst', 'run', { title: 'quokka census' })), replying('Fine.'));
  world.say('could you have them counted, every quokka?', lee);
  finish(objects[0], 'Found one okapi');
  world.script(doing(task('analyst', 'run')), replying('Fine.'));
  world.say('could you have A looked into?');
  finish(objects[1], 'Found A');
  world.say(said);
  return { world, objects };
}

export const commitsOf = ({ log }) =>
  log.map(({ writer, payload }) => ({ kind: 'commit', writer, payload }));

export function textOf(items) {
  return items.map(({ payload, bytes }) => payload ?? Buffer.from(bytes).toString()).join('\n');
}

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}
