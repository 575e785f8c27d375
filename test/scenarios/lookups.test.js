import { worstCase } from '@onduty/kernel';
import { describe, expect, it } from 'vitest';
import { replying, TEAM, teamWorld } from '../support/team.js';
import { lookUp, MINUTE } from '../support/world.js';

const listing = lookUp('list_records', { kind: 'reminders' });
const resultsIn = (prompt) =>
  prompt.messages.filter(({ role }) => role === 'tool').map(({ text }) => JSON.parse(text));

describe("a model's turn", () => {
  it('costs one call when it needs no look-up', () => {
    const world = teamWorld();
    world.script(replying('Paris.'));
    expect(world.say('What is the capital of France?')).toEqual(['Paris.']);
    expect(world.prompts).toHaveLength(1);
    expect(world.facts('turn.ended').map(({ spent }) => spent)).toEqual([world.cost]);
  });

  it('logs each look-up with its result, between the calls, and charges every call', () => {
    const world = teamWorld();
    world.say('remind me at 3pm to call the landlord');
    world.script(listing, replying('One call, at three.'));
    const before = world.events.length;
    expect(world.say('How busy is my afternoon?')).toEqual(['One call, at three.']);

    const types = world.events.slice(before).map(({ type }) => type);
    expect(types.slice(1, 7)).toEqual([
      'turn.started',
      'model.called',
      'lookup.finished',
      'model.called',
      'turn.ended',
      'decision.made',
    ]);
    expect(world.facts('lookup.finished')).toEqual([
      {
        tool: 'list_records',
        arguments: '{"kind":"reminders"}',
        result: world.prompts[1].messages.at(-1).text,
      },
    ]);
    expect(world.facts('turn.ended').at(-1).spent.tokens).toBe(2 * world.cost.tokens);
  });

  it.each([
    ['one at a time', listing],
    ['all at once', { uses: Array(10).fill(listing.uses[0]) }],
  ])('makes six look-ups at most, asked for %s, and must then decide', (_, calls) => {
    const world = teamWorld();
    world.model = (prompt) => (prompt.aids ? calls : replying('Nothing.'));
    expect(world.say('Is there anything for me?')).toEqual(['Nothing.']);
    expect(world.facts('lookup.finished')).toHaveLength(6);
    expect(world.prompts.at(-1).messages.at(-1).text).toContain('You can look up nothing more');
  });

  it.each([{ offset: '0' }, { offset: '' }, { offset: null }])(
    'takes %j as it was meant',
    (more) => {
      const world = teamWorld();
      world.script(lookUp('list_records', { kind: 'reminders', ...more }), replying('Nothing.'));
      world.say('Is there anything for me?');
      expect(world.facts('lookup.finished').map(({ failed }) => failed)).toEqual([undefined]);
    },
  );

  it('tells the person when the model never stops looking', () => {
    const world = teamWorld();
    world.script(listing);
    expect(world.say('Is there anything for me?')).toHaveLength(1);
    expect(world.facts('decision.made').at(-1).by).toBe('rules');
    expect(world.prompts).toHaveLength(8);
  });

  it.each([
    [{ tool: 'delete_everything', arguments: '{}' }, 'no such tool'],
    [{ tool: 'list_records', arguments: '["tasks"]' }, 'one JSON object'],
    [{ tool: 'list_records', arguments: '{"kind":"salaries"}' }, 'reminders'],
    [{ tool: 'read_record', arguments: '{"id":"constructor"}' }, 'no record'],
  ])('lets the model read why %j failed', (use, problem) => {
    const world = teamWorld();
    world.script({ uses: [use] }, replying('I could not look.'));
    expect(world.say('Is there anything for me?')).toEqual(['I could not look.']);
    expect(resultsIn(world.prompts[1])).toEqual([{ error: expect.stringContaining(problem) }]);
    expect(world.facts('lookup.finished')[0].failed).toBe(true);
  });

  it.each([9000, 14_000, 20_000, 30_000, 60_000])(
    'answers within a budget of %i tokens, if every call costs all that it can',
    (tokens) => {
      const world = teamWorld({ budgets: { turn: { tokens }, task: {}, day: {} } });
      for (let day = 1; day <= 20; day += 1)
        world.say(`remind me on February ${day} at 9am to ${'看报表'.repeat(40)}`);
      world.model = (prompt) => {
        world.cost = worstCase(TEAM.model, prompt);
        return prompt.aids ? listing : replying('Quite a lot.');
      };
      const [answer] = world.say('How busy is my February?');

      const [{ reserved = { tokens } } = {}] = world.facts('turn.started');
      const [{ spent = { tokens: 0 } } = {}] = world.facts('turn.ended');
      expect(reserved.tokens).toBeLessThanOrEqual(tokens);
      expect(spent.tokens).toBeLessThanOrEqual(reserved.tokens);
      expect(answer === 'Quite a lot.').toBe(spent.tokens > 0);
    },
  );

  it('is charged in full and asked again after a crash between two look-ups', () => {
    const world = teamWorld();
    world.script(listing, undefined);
    expect(world.say('Is there anything for me?')).toEqual([]);

    world.script(listing, replying('Nothing.'));
    expect(world.restartAt(world.now + MINUTE)).toEqual(['Nothing.']);
    expect(world.facts('turn.ended')[0].spent).toEqual(world.facts('turn.started')[0].reserved);
  });

  it("masks the employee's secrets in what a look-up found", () => {
    const world = teamWorld();
    world.say('remind me at 3pm to ask about tangerine-walrus');
    world.secrets = ['tangerine-walrus'];
    world.script(listing, replying('One thing.'));
    world.say('Is there anything for me?');
    expect(resultsIn(world.prompts[1])[0].reminders[0].description).toBe('ask about [secret]');
  });
});
