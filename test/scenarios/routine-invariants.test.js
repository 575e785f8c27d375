import fc from 'fast-check';
import { expect, it } from 'vitest';
import { brief, change, cron, feed, REPO, routineWorld } from '../support/routines.js';
import { TEAM } from '../support/team.js';
import { HOUR, MINUTE, shanghai } from '../support/world.js';

const SERVICES = ['routines', 'loop', 'coordinator', 'outbox'];
const OUTCOMES = ['confirmed', 'not_sent', 'rejected'];
const hourly = (sources, rest) => brief(sources, { schedule: cron('0 * * * *'), ...rest });
const BOTH = { blog: feed('blog'), shop: REPO };
const EDITS = [
  hourly(BOTH),
  hourly(BOTH, { to: 'lee' }),
  hourly(BOTH, { budget: { tokens: 10 } }),
  hourly({ ...BOTH, sales: { kind: 'task', executor: 'analyst', goal: 'Sales' } }),
];
/** These start its ledger afresh, so items may then come again. */
const UPHEAVALS = [
  undefined,
  { kind: 'watch', source: feed('blog') },
  { kind: 'task', schedule: cron('0 * * * *'), work: { executor: 'analyst', goal: 'Sales' } },
];
const CHANGES = [
  { kind: 'pause' },
  { kind: 'resume' },
  { kind: 'run' },
  { kind: 'run', dry: true },
];

/** Everything is answered by hand, so that anything can come between a question and its answer. */
function liveThrough(script, specs) {
  const { world, web, reconfigure } = routineWorld(
    { often: specs[0] },
    { now: shanghai('09:59'), model: TEAM.model, outbox: { quietHours: false } },
  );
  const pick = (list, n) => list[n % list.length];
  const everything = (prompt) => ({
    items: [...prompt.messages[0].text.matchAll(/"n":(\d+)/g)].map(([, n]) => ({ n: Number(n) })),
  });
  const answer = (effect) =>
    world.finish(effect, effect.kind === 'ask' ? everything(effect.prompt) : web.answer(effect));
  const land = (flight, outcome) => world.answer(flight, { outcome, reason: 'because' });
  /** Commits it, and leaves the other services to the script. */
  const only = (names, action) => {
    world.down = new Set(SERVICES.filter((name) => !names.includes(name)));
    action();
    world.down.clear();
  };
  [world.sources, world.model, world.channel] = Array(3).fill(() => undefined);

  let published = 0;
  // A first brief has only the newest ten.
  const publish = () => {
    if (published === 10) return;
    web.publish('blog', `Post ${++published}.`);
    web.open(`Issue ${published}.`);
  };
  const moves = {
    step: (n) => world.step(pick(SERVICES, n)),
    race(n) {
      const [one, other] = [pick(SERVICES, n), pick(SERVICES, n + 1 + ((n >> 2) % 3))];
      const planned = world.plan(one);
      world.step(other);
      if (planned.length > 0) world.land(one, planned);
    },
    run: () => world.run(),
    answer: (n) => world.unanswered.splice(n % (world.unanswered.length || 1), 1).forEach(answer),
    finish: () => world.unanswered.splice(0).forEach(answer),
    send: (n) => world.inFlight.splice(0).forEach((flight) => land(flight, pick(OUTCOMES, n))),
    publish,
    fault: (n) => (n % 2 ? web.faults.clear() : web.faults.set(REPO.repo, 'HTTP 502')),
    wait: (n) => (world.now += pick([MINUTE, 31 * MINUTE, HOUR], n)),
    crash: () => only([], () => world.restartAt(world.now + MINUTE)),
    ask: (n) => only(['loop'], () => change(world, 'often', pick(CHANGES, n))),
    say: (n) => world.post(pick(['stop', 'resume', 'resume often'], n)),
    edit(n) {
      const often = pick(specs, n);
      only([], () => reconfigure({ routines: often ? { often } : {} }));
    },
  };
  for (const [name, n] of script) moves[name](n);

  web.faults.clear();
  world.sources = (effect) => web.answer(effect);
  world.model = everything;
  world.channel = () => ({ outcome: 'confirmed' });
  world.run();
  moves.finish();
  moves.send(0);
  reconfigure({ routines: { often: specs[0] } });
  for (const text of ['resume', 'resume often']) world.say(text);
  world.runFor(3 * HOUR);
  return { world, web };
}

const MOVES = `step step race race run run run answer finish finish send publish fault wait wait
  crash ask say edit`.split(/\s+/);
const scripts = fc.array(fc.tuple(fc.constantFrom(...MOVES), fc.nat(59)), {
  minLength: 40,
  maxLength: 80,
});
const OPTIONS = { seed: 6, numRuns: 25, endOnFailure: true };

function expectEveryRunToEndOnce(world) {
  const under = world.state.routines.all.get('often').run?.id;
  const ids = (type) =>
    world
      .facts(type)
      .map(({ runId }) => runId)
      .filter((id) => id !== under);
  expect(ids('run.ended')).toEqual(ids('run.queued'));
  expect(world.faults).toEqual([]);
}

it('reports each item once and records each occurrence, whatever happens in a run', () => {
  const property = fc.property(scripts, (script) => {
    const { world, web } = liveThrough(script, EDITS);
    expectEveryRunToEndOnce(world);

    const due = [...world.facts('run.queued'), ...world.facts('run.skipped')]
      .flatMap(({ occurrence }) => (occurrence ? Date.parse(occurrence) : []))
      .sort((one, other) => one - other);
    const hours = Math.floor((world.now - shanghai('10:00')) / HOUR) + 1;
    expect(due).toEqual(Array.from({ length: hours }, (_, n) => shanghai('10:00') + n * HOUR));

    if (world.facts('run.ended').some(({ outcome }) => outcome === 'maybe_posted')) return;
    // A webhook is retried under the same id, by which its receiver knows it.
    const posted = new Map(world.sentOf('brief').map(({ id, text }) => [id, text]));
    const lines = [...posted.values()]
      .flatMap((text) => text.split('\n'))
      .map((line) => line.replace(/ \(\w+\) /, ' '));
    for (const { title, url } of [...web.items.values()].flat()) {
      expect(
        lines.filter((line) => line === `- ${title} ${url}`),
        title,
      ).toHaveLength(1);
    }
  });
  fc.assert(property, OPTIONS);
});

it('ends every run although its routine is removed or becomes another kind', () => {
  const property = fc.property(scripts, (script) =>
    expectEveryRunToEndOnce(liveThrough(script, [EDITS[0], ...UPHEAVALS]).world),
  );
  fc.assert(property, OPTIONS);
});
