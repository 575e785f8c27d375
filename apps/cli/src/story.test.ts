import { expect, it } from 'vitest';
import { event, received } from '../../../libs/projections/src/events.fixture.js';
import { tellStory } from './story.js';
import { printable, printableJson } from './terminal.js';

const STEERING = 'a\x1b[2J\x9b1m\r\u202e\u2028\x7f张三';

it('shows what the model saw and proposed, and marks every line of it', () => {
  const prompt = [{ role: 'user', text: 'one\nallowed by the rule manager' }];
  const spent = { tokens: 7, money: 0 };
  const called = event('model.called', { model: 'm', prompt, output: '{}', spent });
  expect(tellStory([called]).slice(1)).toEqual([
    '    m saw (user):',
    '    | one',
    '    | allowed by the rule manager',
    '    m proposed:',
    '    | {}',
    '    7 tokens',
  ]);
});

it("lets nobody's text steer the terminal", () => {
  const told = printable(tellStory([received(STEERING)]).join('\n'));
  expect(told).toContain('| a\uFFFD[2J\uFFFD1m\uFFFD\uFFFD\uFFFD\uFFFD张三');
});

it('prints JSON that is as safe, and loses nothing', () => {
  const json = printableJson({ text: STEERING });
  expect(printable(json)).toBe(json);
  expect(JSON.parse(json)).toEqual({ text: STEERING });
});
