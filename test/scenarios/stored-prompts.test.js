import { PromptIndex, wholePrompt } from '@onduty/employee';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rehearse } from '../../libs/archive/src/forget.ts';
import { collect, commitsOf, promptsIn, shorteningPrompts, textOf } from '../support/recovery.js';
import { inGroup, replying, teamWorld } from '../support/team.js';

const call = (id, text, employee = 'ada') => ({
  id,
  employee,
  type: 'model.called',
  data: { prompt: [{ role: 'user', text }] },
});
const LINE = `${'a line that is long enough to be worth a reference, '.repeat(2)}\n`;

describe('the index of prompts', () => {
  it('gives back any text exactly, whatever it has had to let go', () => {
    const signs = fc.constantFrom('\n', '}', '[', ',', '{', '\ud83d', '\ude00', '痛', LINE);
    const pieces = fc.array(fc.oneof(signs, fc.string({ maxLength: 90 })), { minLength: 1 });
    const choices = fc.array(fc.array(fc.nat(), { maxLength: 40, size: 'max' }), {
      size: 'medium',
    });
    let repeats = 0;
    fc.assert(
      fc.property(pieces, choices, fc.nat(4000), (pool, prompts, capacity) => {
        const index = new PromptIndex(capacity);
        const stored = new Map();
        for (const [n, picks] of prompts.entries()) {
          const whole = call(`c${n}`, picks.map((pick) => pool[pick % pool.length]).join(''));
          const short = index.shorten(whole);
          expect(wholePrompt(short.data.prompt, (id) => stored.get(id))).toEqual(whole.data.prompt);
          index.remember(short);
          stored.set(short.id, short.data.prompt);
          repeats += short.data.prompt[0].repeats?.length ?? 0;
        }
      }),
      { seed: 1, numRuns: 40 },
    );
    expect(repeats).toBeGreaterThan(100);
  });

  it("refers neither to a call that was not committed, nor to another employee's", () => {
    const index = new PromptIndex();
    index.shorten(call('uncommitted', LINE));
    index.remember(call('other', LINE, 'bob'));
    expect(index.shorten(call('next', LINE))).toEqual(call('next', LINE));
  });

  it('lets go first of the employee whose last call is the oldest', () => {
    const index = new PromptIndex(2 * LINE.length);
    for (const employee of ['ada', 'bob', 'cyd']) index.remember(call('first', LINE, employee));
    const kept = (employee) => index.shorten(call('next', LINE, employee)).data.prompt[0].text;
    expect(['ada', 'bob', 'cyd'].map(kept)).toEqual([LINE, '', '']);
  });
});

describe('a long conversation', () => {
  const sentence = (n) => `point ${n} is that ${'the river runs high and '.repeat(4)}so on`;

  function talk() {
    const world = shorteningPrompts(teamWorld());
    world.script(replying('Noted.'));
    world.say('what about the okapi that bit my hand at the zoo on the way to the office?', {
      ...inGroup,
      from: 'lee',
    });
    for (let n = 0; n < 20; n++) world.say(`what if ${sentence(n)}?`, inGroup);
    return world;
  }
  const seenBy = ({ prompts }) => prompts.map(({ system, messages }) => [system, messages[0].text]);

  it('stores what is new in each prompt, and gives each back whole', async () => {
    const world = talk();
    const stored = world.facts('model.called').map(({ prompt }) => prompt);
    expect(stored.at(-1)[0].text).toBe('');
    expect(stored.at(-1)[1].text.length).toBeLessThan(seenBy(world).at(-1)[1].length / 4);
    expect(await promptsIn(commitsOf(world))).toEqual(seenBy(world));
  });

  it("loses the prompts that had a person's words, and no part of the others", async () => {
    const world = talk();
    const items = await collect((await rehearse(() => commitsOf(world), { person: 'lee' })).copy());
    expect(textOf(items)).not.toContain('okapi');

    const left = seenBy(world).map(([system, user], index) => [
      index === 0 ? '[erased]' : system,
      user.includes('okapi') ? '[erased]' : user,
    ]);
    expect(left.at(-1)).not.toContain('[erased]');
    expect(await promptsIn(items)).toEqual(left);
    expect(textOf(items).split('You are a digital employee')).toHaveLength(2);
  });

  it('loses a secret that lies partly in one call and partly in another', async () => {
    const world = talk();
    const secret = '"Noted."},{"from":"boss"';
    const items = await collect((await rehearse(() => commitsOf(world), { secret })).copy());
    const masked = seenBy(world).map((texts) =>
      texts.map((one) => one.replaceAll(secret, '[secret]')),
    );
    expect(masked).not.toEqual(seenBy(world));
    expect(await promptsIn(items)).toEqual(masked);
  });
});
