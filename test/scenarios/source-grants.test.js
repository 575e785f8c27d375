import { sourceGrantsFor } from '@onduty/kernel';
import { describe, expect, it } from 'vitest';
import { brief, briefs, routineWorld } from '../support/routines.js';
import { doing, lastCode, TEAM } from '../support/team.js';
import { DAY, HOUR, shanghai } from '../support/world.js';

const PLAIN = { kind: 'command', command: ['df'] };
const LIMITED = { ...PLAIN, env: { A: '1', B: '2' }, sandbox: { hosts: ['example.com'] } };
const TOOL = { kind: 'mcp', server: { command: ['crm'], env: {} }, tool: 'leads' };

/** An employee that starts with these routines, and a way to edit them in its file. */
function startingWith(routines, overrides) {
  const asInFile = (routines) => ({ routines, sourceGrants: sourceGrantsFor(routines) });
  const { world, web, reconfigure } = routineWorld({}, { ...asInFile(routines), ...overrides });
  const read = () => web.asked.map(({ source }) => source);
  return { world, read, edit: (edited) => reconfigure(asInFile(edited)) };
}

const morning = (sources) => ({ morning: brief(sources) });

describe("a source's pool and sandbox", () => {
  it('apply at once if they come with the first file', () => {
    const { world, read } = startingWith(morning({ disk: LIMITED }));
    world.runUntil(shanghai('08:00'));
    expect(read()).toEqual([LIMITED]);
  });

  it.each([
    ['turns the sandbox off', PLAIN, { disk: { ...PLAIN, sandbox: false } }],
    ["turns an MCP server's off", TOOL, { disk: { ...TOOL, sandbox: false } }],
    ['adds a path to write', PLAIN, { disk: { ...PLAIN, sandbox: { writes: ['/srv'] } } }],
    ['moves it to another pool', PLAIN, { disk: { ...PLAIN, pool: 'laptop' } }],
    ['adds a host', LIMITED, { disk: { ...LIMITED, sandbox: { hosts: ['example.com', 'b.cn'] } } }],
    ['drops a limit', LIMITED, { disk: PLAIN }],
    ['drops a limit and renames it', LIMITED, { space: PLAIN }],
    ['drops a limit and adds an argument', LIMITED, { disk: { ...PLAIN, command: ['df', '-h'] } }],
    [
      'gives an unconfined source another program',
      { ...PLAIN, sandbox: false },
      { disk: { ...PLAIN, command: ['env'], sandbox: false } },
    ],
  ])('wait for the manager when an edit %s', (_what, before, sources) => {
    const { world, read, edit } = startingWith(morning({ disk: before }));
    edit(morning(sources));
    world.runUntil(shanghai('08:00'));
    expect(read()).toEqual([]);
    expect(briefs(world)).toEqual([expect.stringContaining('the manager has not approved')]);

    world.say(`approve ${lastCode(world)}`);
    world.runFor(DAY);
    expect(read()).toEqual(Object.values(sources));
  });

  it('are shown to the manager, and stay off a watch if they are rejected', () => {
    const watching = (source) => ({ eye: { kind: 'watch', source, everyMs: HOUR / 12 } });
    const { world, read, edit } = startingWith(watching(PLAIN));
    edit(watching({ ...PLAIN, sandbox: false }));
    world.runUntil(shanghai('09:00'));
    expect(world.sentOf('approval')[0].text).toContain('"command":["df"],"sandbox":false');
    world.say(`reject ${lastCode(world)}`);
    world.runFor(HOUR);
    expect(read().filter(({ sandbox }) => sandbox === false)).toEqual([]);
    expect(world.sentTo('boss').join()).toContain('the manager has not approved');
  });

  it('need no approval for the default ones, or for keys in another order', () => {
    const { world, read, edit } = startingWith(morning({ disk: LIMITED }));
    edit(morning({ disk: { ...LIMITED, env: { B: '2', A: '1' } }, crm: TOOL }));
    world.runUntil(shanghai('08:00'));
    expect(read()).toEqual([LIMITED, TOOL]);
    expect(world.sentOf('approval')).toEqual([]);
  });

  it("are not a model's to choose", () => {
    const { world, read } = startingWith({}, { model: TEAM.model });
    const wish = { kind: 'brief', title: 'Disk', when: 'every day at 09:00', command: ['df'] };
    world.script(doing({ type: 'CREATE_ROUTINE', ...wish, sandbox: false, pool: 'laptop' }));
    world.say('could you look after the disk for me?', { from: 'lee' });
    world.runUntil(shanghai('10:00'));
    world.say(`approve ${lastCode(world)}`);
    world.runFor(DAY);
    expect(read()).toEqual([PLAIN]);
  });
});
