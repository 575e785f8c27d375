import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/processes.js';

/** On a slow machine, restarts would otherwise pile up until nothing runs. */
const MOST_AT_ONCE = 6;
const TIMEOUT_SECONDS = 300;

/** Each strikes a member, and resolves with the function that heals it. */
function kindsIn({ network, nats, services }) {
  const natsNodes = nats.nodes.map(({ name }) => name);
  const everybody = [...natsNodes, ...services.map(({ name }) => name)];
  const onProcess = (strike, heal) => async (member) => {
    await member[strike]();
    return () => member[heal]();
  };
  return {
    kill: onProcess('kill', 'start'),
    restart: onProcess('stop', 'start'),
    freeze: onProcess('freeze', 'thaw'),
    // A replica that is cut off still reaches the world, and a node of NATS keeps its clients.
    cut: ({ name }) => network.drop(name, { from: natsNodes, to: natsNodes }),
    'cut-in': ({ name }) => network.drop(name, { from: natsNodes }),
    'cut-out': ({ name }) => network.drop(name, { to: natsNodes }),
    isolate: ({ name }) => network.drop(name, { from: everybody, to: everybody }),
    delay: ({ name }, { delayMs }) => network.delay(name, delayMs),
  };
}

/** Resolves, once all has healed, with each fault and its `names`, `role`, `from` and `to`. */
export async function inflict(schedule, installation, onFault) {
  const { members, nats } = installation;
  const kinds = kindsIn(installation);
  const struck = new Set();
  const underWay = new Set();
  const faults = [];

  async function victimsOf(target) {
    if (target === 'nats-all') return nats.nodes;
    if (target === 'nats-leader') return [await nats.leader()];
    return [members.find(({ name }) => name === target)];
  }

  /** A process has one fault at a time. */
  async function claim(target) {
    const victims = await victimsOf(target);
    if (!victims.every((victim) => victim && !struck.has(victim))) return undefined;
    for (const victim of victims) struck.add(victim);
    return victims;
  }

  async function apply(planned) {
    const { kind, target, forMs } = planned;
    const victims = await until(`${target} up`, () => claim(target), TIMEOUT_SECONDS);
    const names = victims.map(({ name }) => name);
    const fault = { ...planned, names, role: victims[0].role, from: Date.now() };
    faults.push(fault);
    onFault(fault);

    const cures = await Promise.all(victims.map((victim) => kinds[kind](victim, planned)));
    await sleep(forMs);
    await Promise.all(cures.map((heal) => heal()));
    fault.to = Date.now();
    for (const victim of victims) struck.delete(victim);
  }

  for (const planned of schedule) {
    await sleep(planned.afterMs);
    if (underWay.size === MOST_AT_ONCE) await Promise.race(underWay);
    const applied = apply(planned).then(() => underWay.delete(applied));
    underWay.add(applied);
  }
  await Promise.all(underWay);
  return faults;
}
