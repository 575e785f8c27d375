import { describe, expect, it } from 'vitest';
import { brief, feed, REPO, routineWorld } from '../support/routines.js';
import { message, TEAM } from '../support/team.js';
import { DAY, HOUR, MINUTE } from '../support/world.js';

const withModel = (routine) => routineWorld({ morning: routine }, { model: TEAM.model });
const nextBrief = (world) => world.runFor(DAY).join('\n');
const shownTo = ({ messages }) => JSON.parse(messages[0].text.replace(/<\/?data>/g, ''));
const LONG = `${'Some background. '.repeat(70)}It breaks setup.py.`;

describe('a brief', () => {
  it('keeps the model’s order across sources, and its lines', () => {
    const { world, web } = withModel(brief({ blog: feed('blog'), shop: REPO }));
    web.open('Old');
    world.script({ items: [{ n: 1 }] });
    nextBrief(world);

    web.publish('blog', 'Runtime');
    web.publish('blog', 'Installer', { detail: LONG });
    web.open('Outage');
    const lines = ['Node.js 24 is out', 'Checkout is down', 'It breaks setup.py'];
    world.script({ items: [3, 2, 1].map((n) => ({ n, line: lines[n - 1] })) });
    expect(nextBrief(world).split('\n')).toEqual([
      '**morning**',
      '',
      '- It breaks setup.py (blog) https://example.com/Installer',
      '- Checkout is down (shop) https://example.com/Outage',
      '- Node.js 24 is out (blog) https://example.com/Runtime',
      '',
      '**shop**',
      '- Old: still waiting, day 2 https://example.com/Old',
    ]);
    expect(shownTo(world.prompts[1])[2].detail).toBe(LONG);
  });

  it('cuts only the longest details when there are many', () => {
    const { world, web } = withModel(brief({ blog: feed('blog') }));
    nextBrief(world);
    for (let n = 0; n < 50; n += 1)
      web.publish('blog', `Post ${n}`, { detail: n < 20 ? LONG.slice(0, 300) : LONG });
    nextBrief(world);
    const lengths = shownTo(world.prompts[0]).map(({ detail }) => detail.length);
    expect(new Set(lengths)).toEqual(new Set([300, 600]));
  });

  it.each([
    [12, true],
    [3, false],
  ])('speaks of unread dates only if it had to keep the newest, of %i', (count, speaks) => {
    const { world, web } = routineWorld({ morning: brief({ blog: feed('blog') }) });
    for (let n = 0; n < count; n += 1) web.publish('blog', `Day ${n}`, { at: undefined });
    world.sources = (effect) => ({ ...web.answer(effect), unordered: 'no dates' });
    expect(nextBrief(world).includes('Read only part of blog: no dates.')).toBe(speaks);
  });
});

it('lets a watch’s news name what its item does, having shown all of it', () => {
  const { world, web } = withModel({ kind: 'watch', source: feed('blog'), everyMs: 5 * MINUTE });
  world.runFor(2 * HOUR);
  web.publish('blog', 'Installer', { detail: LONG });
  const words = 'The Node.js installer breaks setup.py: https://example.com/Installer';
  world.script({ decision: 'REPLY', actions: [message(words)] });
  expect(world.runFor(HOUR)).toEqual([words]);
  expect(JSON.stringify(world.prompts[0])).toContain(LONG);
});
