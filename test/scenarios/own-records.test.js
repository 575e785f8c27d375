import { describe, expect, it } from 'vitest';
import { withHistory } from '../support/history.js';
import { brief, feed, routineWorld } from '../support/routines.js';
import { storyOf } from '../support/story.js';
import { doing, inGroup, replying, task, TEAM, teamWorld, timer } from '../support/team.js';
import { claim } from '../support/worker.js';
import { DAY, lookUp, shanghai } from '../support/world.js';

/** What a look-up gives to the turn of somebody who asks a question. */
function found(world, tool, fields, options) {
  world.readers = { story: ({ id }) => storyOf(world.events, id), ...world.readers };
  world.script(lookUp(tool, fields), replying('I looked.'));
  world.say('Could you have a look?', options);
  const { result, outsideText = false } = world.facts('lookup.finished').at(-1);
  return { result: JSON.parse(result), text: result, outsideText };
}

function withTask(world, title, options) {
  world.script(doing(task('analyst', undefined, { title })));
  world.say(`Please get this done: ${title}`, options);
  return world.facts('task.created').at(-1).taskId;
}

describe('list_records', () => {
  it("gives a person their own reminders and their groups', and a group only its own", () => {
    const world = teamWorld();
    world.say('remind me every day at 3pm to see the doctor', { from: 'lee' });
    world.say('remind me at 4pm to book the room', { ...inGroup, from: 'lee' });
    world.say('morning', { ...inGroup, mentioned: false, from: 'zhang' });
    const listed = (options) => {
      const { result, outsideText } = found(world, 'list_records', { kind: 'reminders' }, options);
      return [result.reminders.map(({ description }) => description), outsideText];
    };

    expect(listed({ from: 'lee' })).toEqual([['see the doctor', 'book the room'], false]);
    expect(listed({ ...inGroup, from: 'zhang' })).toEqual([['book the room'], false]);
    expect(listed({ from: 'zhang' })).toEqual([['book the room'], true]);
    expect(listed({ from: 'boss' })).toEqual([[], false]);
  });

  it('gives a long list in pages', () => {
    const world = teamWorld();
    for (let index = 0; index < 60; index += 1)
      world.say(`remind me in ${index + 100} minutes to water plant ${index}`);
    const first = found(world, 'list_records', { kind: 'reminders' }).result;
    const { next_offset: offset } = first;
    const second = found(world, 'list_records', { kind: 'reminders', offset }).result;
    const ids = [...first.reminders, ...second.reminders].map(({ id }) => id);
    expect([first.total, new Set(ids).size, second.next_offset]).toEqual([60, 60, undefined]);
  });

  it("shows the manager how the team's work stands, without a private request's words", () => {
    const world = teamWorld();
    const secret = withTask(world, 'Compare my salary with the market', { from: 'lee' });
    withTask(world, 'Count refunds', { ...inGroup, from: 'zhang' });
    world.say('morning', { ...inGroup, mentioned: false });

    const { result, text } = found(world, 'list_records', { kind: 'tasks' });
    expect(result.tasks).toMatchObject([
      { title: 'Count refunds', asked_by: '张三' },
      { asked_by: 'Lee', executor: 'analyst', status: 'dispatched' },
    ]);
    expect(text).not.toContain('salary');
    expect(found(world, 'read_record', { id: secret }).result).toHaveProperty('error');
    expect(found(world, 'list_records', { kind: 'tasks' }, inGroup).result.total).toBe(1);
    expect(found(world, 'list_records', { kind: 'tasks' }, { from: 'zhang' }).result.total).toBe(1);
  });

  it("gives the diary's meetings only to those whom it tells, as outside text", () => {
    const diary = { kind: 'diary', url: 'https://example.com/lee.ics', to: 'lee' };
    const { world, web } = routineWorld({ diary }, { model: TEAM.model });
    const startsAt = new Date(shanghai('15:00')).toISOString();
    web.meetings = [{ id: 'm1', title: 'Dentist', startsAt, endsAt: startsAt, allDay: false }];
    world.runUntil(shanghai('08:00'));

    expect(found(world, 'list_records', { kind: 'meetings' }, { from: 'lee' })).toMatchObject({
      result: { meetings: [{ title: 'Dentist', starts: 'Monday 2027-01-04 15:00' }] },
      outsideText: true,
    });
    expect(found(world, 'list_records', { kind: 'meetings' }).result.total).toBe(0);
  });
});

describe('read_record', () => {
  it("gives a task's result as outside text", () => {
    const world = teamWorld();
    const id = withTask(world, 'Count refunds');
    claim(world).finish('completed', '41 refunds', { risks: ['Two are disputed'] });
    expect(found(world, 'read_record', { id })).toMatchObject({
      result: { status: 'completed', result: '41 refunds', risks: ['Two are disputed'] },
      outsideText: true,
    });
  });

  it('gives the whole of a long paste, of which the conversation keeps the beginning', () => {
    const world = withHistory(teamWorld());
    const paste = `${'The tent is green. '.repeat(200)}It costs 90.`;
    const { id } = world.post(paste);
    world.run();
    expect(found(world, 'read_record', { id })).toMatchObject({
      result: { text: paste },
      outsideText: true,
    });
  });

  function afterBrief() {
    const morning = brief({ blog: feed('blog') }, { to: 'lee' });
    const { world, web } = routineWorld({ morning }, { model: TEAM.model });
    web.publish('blog', 'Tents are back', { detail: 'Sales doubled in December.' });
    web.publish('blog', 'Boots recalled', { detail: 'The soles come off in the cold.' });
    world.runUntil(shanghai('09:00'));
    const line = world.events.find(({ data }) => data.kind === 'brief' && data.text);
    return { world, lineId: line.id };
  }
  const details = ['Sales doubled in December.', 'The soles come off in the cold.'];

  it("gives what the sources said of a brief's items, by its message or its routine", () => {
    const { world, lineId } = afterBrief();
    const byLine = found(world, 'read_record', { id: lineId }, { from: 'lee' });
    const byRoutine = found(world, 'read_record', { id: 'morning' }, { from: 'lee' });
    expect(byLine.result.items.map(({ detail }) => detail).sort()).toEqual(details);
    expect(byRoutine.result.last_brief.items).toEqual(byLine.result.items);
    expect([byLine.outsideText, byRoutine.outsideText]).toEqual([true, true]);
  });

  it("keeps a brief from its routine's keeper, when it was for somebody else", () => {
    const { world, lineId } = afterBrief();
    const { result, text } = found(world, 'read_record', { id: 'morning' });
    expect(result.last_runs).toMatchObject([{ outcome: 'delivered' }]);
    expect(text).not.toContain('Tents');
    expect(found(world, 'read_record', { id: lineId }).result).toHaveProperty('error');
  });

  it('gives a brief as it was sent while Postgres is down', () => {
    const { world, lineId } = afterBrief();
    world.readers = { story: undefined };
    expect(found(world, 'read_record', { id: lineId }, { from: 'lee' }).text).toContain('Tents');
  });
});

describe('why', () => {
  it('tells who asked for the last message, what was looked up, and the reason', () => {
    const world = teamWorld();
    world.script(lookUp('list_records', { kind: 'tasks' }), {
      decision: 'SCHEDULE_FOLLOWUP',
      reason: 'Long meetings hurt their back',
      actions: [timer('today 15:00')],
    });
    world.say('My back hurts, do something about it');
    world.runUntil(shanghai('15:00'));

    const { result, outsideText } = found(world, 'why', {});
    expect(result[0].steps).toMatchObject([
      { at: 'Monday 2027-01-04 10:00', message_from: 'boss' },
      {
        decided_by: 'you',
        looked_up: ['list_records {"kind":"tasks"}'],
        reason: 'Long meetings hurt their back',
      },
      { at: 'Monday 2027-01-04 15:00', timer: 'fell due' },
    ]);
    expect(outsideText).toBe(false);
  });

  it('explains a refusal', () => {
    const world = teamWorld();
    world.script(doing(task('sre', 'restart')));
    world.say('The site is stuck, can you sort it out?', { from: 'zhang' });
    const { result } = found(world, 'why', {}, { from: 'zhang' });
    expect(result[0].steps.at(-1).refused_because[0]).toContain('Only boss, lee may');
  });

  it('does not tell a colleague what was thought in the chat of whoever had them reminded', () => {
    const world = teamWorld();
    world.script({
      decision: 'SCHEDULE_FOLLOWUP',
      reason: 'Lee is about to be fired',
      actions: [timer('today 15:00', { description: 'send the report', for: 'lee' })],
    });
    world.say('Could you somehow tell Lee to send the report, say at three?');
    world.runUntil(shanghai('15:00'));
    expect(world.sentTo('lee')).toHaveLength(1);

    const { result, text } = found(world, 'why', {}, { from: 'lee' });
    expect(result[0].steps[0]).toMatchObject({ message: 'in another conversation' });
    expect(text).not.toContain('fired');
  });

  it("keeps to the two ends of a repeat's long story", () => {
    const world = teamWorld();
    world.say('remind me every day at 3pm to stretch');
    world.runFor(20 * DAY);
    const { steps } = found(world, 'why', {}).result[0];
    expect(steps.length).toBeLessThanOrEqual(7);
    expect([steps[0].message_from, steps.at(-1).at]).toEqual(['boss', 'Saturday 2027-01-23 15:00']);
  });
});
