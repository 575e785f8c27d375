import { describe, expect, it } from 'vitest';
import { adopter, eventually, rig, submission } from './rig.fixture.js';

const versionOf = (view, id = 'ada') => view.state.employees.get(id)?.governance.file?.version;
const adopted = (view, version, id) => eventually(() => expect(versionOf(view, id)).toBe(version));
const claimed = (view, epoch) =>
  eventually(() => expect(view.state.heads.get('coordinator')?.epoch).toBe(epoch));

/** An effect that only makes a note. */
function noting(notes, noteOf) {
  return async (effect, state) => {
    notes.push(noteOf(effect, state));
    return [];
  };
}

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { opened, open };
}

describe('group commit', () => {
  it('puts what many employees have to say into one commit, on either kind of subject', async () => {
    const { appender, serve, commits } = await rig();
    const ids = Array.from({ length: 50 }, (_, n) => `e${n}`);
    await Promise.all(ids.map((id) => appender.append(submission(id))));
    const { view } = await serve();
    await adopted(view, 1, 'e49');

    expect((await commits('api')).map(({ events }) => events.length)).toEqual([50]);
    expect((await commits('coordinator')).map(({ events }) => events.length)).toEqual([0, 50]);
  });

  it('splits at the size bound, and refuses what can never fit without failing the rest', async () => {
    const { appender, commits } = await rig();
    const sized = (bytes) => appender.append(submission('ada', { big: 'x'.repeat(bytes) }));
    const results = await Promise.allSettled([400_000, 400_000, 1_100_000, 400_000].map(sized));

    expect(results.map(({ status }) => status === 'fulfilled')).toEqual([true, true, false, true]);
    expect((await commits('api')).map(({ events }) => events.length)).toEqual([2, 1]);
  });
});

describe('fencing', () => {
  it('shuts out an owner that was frozen with a commit in its hands', async () => {
    const { log, appender, serve, commits } = await rig();
    const effects = [];
    const performAs = (name) => noting(effects, () => name);
    const [frozen, thaw] = [gate(), gate()];
    const append = async (...args) => {
      if (args[2].includes('config.adopted')) {
        frozen.open();
        await thaw.opened;
      }
      return log.append(...args);
    };

    const old = await serve({ log: { ...log, append }, perform: performAs('old') });
    await appender.append(submission('ada'));
    await frozen.opened;
    const successor = await serve({ perform: performAs('new') });
    await adopted(successor.view, 1);
    thaw.open();
    await old.served;

    const written = (await commits('coordinator')).map(({ epoch, events }) => [
      epoch,
      events.length,
    ]);
    expect(written).toEqual([
      [1, 0],
      [2, 0],
      [2, 1],
    ]);
    expect(effects).toEqual(['new']);
  });

  it('stops an idle owner as soon as it sees a higher epoch', async () => {
    const { serve } = await rig();
    const old = await serve();
    await claimed(old.view, 1);
    await serve();
    await expect(old.served).resolves.toBeUndefined();
  });

  it.each(['request', 'acknowledgement'])('commits once when the %s is lost', async (lostPart) => {
    const { log, appender, serve, commits } = await rig();
    const tried = new Set();
    const append = async (...args) => {
      const first = !tried.has(args[2]);
      tried.add(args[2]);
      if (!first) return log.append(...args);
      if (lostPart === 'acknowledgement') await log.append(...args);
      throw new Error('timeout');
    };
    const effects = [];
    await serve({ log: { ...log, append }, perform: noting(effects, (id) => id) });
    const submitted = [submission('ada'), submission('ada')];
    for (const event of submitted) await appender.append(event);

    await eventually(() => expect(effects).toEqual(submitted.map(({ id }) => id)));
    expect((await commits('coordinator')).map(({ events }) => events.length)).toEqual([0, 1, 1]);
  });
});

describe('an owner', () => {
  it('starts an effect only after its own commit is folded', async () => {
    const { appender, serve } = await rig();
    const seen = [];
    await serve({ perform: noting(seen, (_, state) => state.governance.file?.version ?? 0) });
    await appender.append(submission('ada'));
    await eventually(() => expect(seen).toEqual([1]));
  });

  it('sleeps until the time that its role names', async () => {
    const { appender, serve } = await rig();
    const due = Date.parse('2035-01-01T00:00:00Z');
    const steppedAt = [];
    const processor = {
      ...adopter,
      wakeAt: (state) => (state.governance.submissions.size > 0 ? due : undefined),
      step(state, tick) {
        steppedAt.push(tick.now);
        return adopter.step(state, tick);
      },
    };
    await appender.append(submission('ada'));
    const { view, clock } = await serve({ processor });
    await claimed(view, 1);
    clock.advance(due - clock.now());
    await adopted(view, 1);
    expect(steppedAt).toEqual([due]);
  });

  it('serves the others when the step of one employee throws, and tries that one again', async () => {
    const { appender, serve } = await rig();
    let broken = true;
    const step = (state, tick) => {
      if (broken && state.id === 'ada') throw new Error('a bug');
      return adopter.step(state, tick);
    };
    await Promise.all(['ada', 'bo'].map((id) => appender.append(submission(id))));
    const { view, clock } = await serve({ processor: { ...adopter, step } });
    await adopted(view, 1, 'bo');
    expect(versionOf(view)).toBeUndefined();

    broken = false;
    clock.advance(1000);
    await adopted(view, 1);
  });

  it('serves the others when an effect fails and giving it up fails too', async () => {
    const { appender, serve } = await rig();
    const errors = [];
    const fail = () => {
      throw new Error('a bug');
    };
    const { view } = await serve({
      processor: { ...adopter, giveUp: fail },
      perform: async (_, state) => (state.id === 'ada' ? fail() : []),
      logger: { info() {}, error: ({ employee }, message) => errors.push([employee, message]) },
    });
    await appender.append(submission('ada'));
    await adopted(view, 1);
    await appender.append(submission('bo'));
    await adopted(view, 1, 'bo');

    expect(errors).toEqual([
      ['ada', 'the effect failed'],
      ['ada', 'cannot give the effect up'],
    ]);
  });

  it('when draining, starts nothing new and commits what its effects come to', async () => {
    const { appender, serve, commits } = await rig();
    const finish = gate();
    const { view, draining, served } = await serve({
      async perform(_, state) {
        await finish.opened;
        const [job] = adopter.step(state, { now: 0, newId: () => 'outcome' });
        return job.run().events;
      },
    });
    await appender.append(submission('ada'));
    await adopted(view, 1);
    draining.abort();
    await view.reached(await appender.append(submission('ada')), AbortSignal.timeout(10_000));
    finish.open();
    await served;

    const ids = (await commits('coordinator')).flatMap(({ events }) => events.map(({ id }) => id));
    expect(ids).toEqual([expect.any(String), 'outcome']);
  });

  it('carries on after NATS has crashed and come back', async () => {
    const { appender, serve, crashNats } = await rig();
    const { view } = await serve();
    await appender.append(submission('ada'));
    await adopted(view, 1);

    const restart = await crashNats();
    await expect(appender.append(submission('ada'))).rejects.toThrow('out of reach');
    await restart();
    await appender.append(submission('ada'));
    await adopted(view, 2);
  });
});
