import { NO_SPEND } from '@onduty/kernel';
import { ATTEMPT_LEASE_MS, Delivered, offersOf } from '@onduty/tasks';
import { HOUR, MINUTE, SECOND } from '../timeline.js';
import { SECRET } from './office.js';
import { plantedText } from './planted.js';

const BEAT_MS = ATTEMPT_LEASE_MS / 2;
const RESULTS = { completed: 8, failed: 2, blocked: 1, suspended: 1, unknown: 1 };

/** Workers that take each offer as a hint, and speak only to the coordinator's gateway. */
export class Workers {
  constructor(run) {
    this.run = run;
    run.record.onEvent(({ type, employee, data: { taskId, attempt, pool } }) => {
      if (type !== 'attempt.offered' || pool === undefined) return;
      const hint = { employee, taskId, attempt };
      void this.#take(pool, hint);
      if (run.faults.strikes('hint delivered twice', taskId)) void this.#take(pool, hint);
    });
  }

  async #take(pool, hint) {
    const { cluster, random, record, timeline } = this.run;
    const ticket = { ...hint, secret: random.id() };
    const claim = async ({ gateway, replica }) => ({
      ...(await gateway.claim(pool, { ...ticket, worker: 'worker' })),
      isOnOffer: offersOf(replica.employee(hint.employee)).some(
        ({ taskId, attempt }) => taskId === hint.taskId && attempt === hint.attempt,
      ),
    });

    // A hint is published again for as long as its offer stands.
    for (let pause = random.duration(5, 20 * SECOND); ; pause = Math.min(8 * pause, 6 * HOUR)) {
      await timeline.sleep(pause);
      const { assignment, isOnOffer } = await cluster.request(claim);
      if (assignment) {
        record.assignments.push({ ...hint, ...assignment, stamp: record.stamp });
        return this.#work(ticket, assignment);
      }
      if (!isOnOffer) return;
    }
  }

  async #work(ticket, { writes, contract }) {
    const { cluster, faults, people, random, timeline, watchdog } = this.run;
    if (faults.strikes('worker dies', ticket.taskId)) return;

    const beats = faults.stopped ? 0 : random.pick([0, 0, 0, 0, 1, 1, 8]);
    if (beats > 1) watchdog.attend();
    for (let beat = 0; beat < beats; beat += 1) {
      await timeline.sleep(BEAT_MS);
      const heard = { ...ticket, progress: `Trying ${SECRET}`, spent: NO_SPEND };
      const { refused } = await cluster.request(({ gateway }) => gateway.heartbeat(heard));
      if (refused) return;
    }

    const stalls = faults.strikes('worker stalls', ticket.taskId);
    if (stalls) people.probe(ticket.employee);
    await timeline.sleep(stalls ? random.duration(15 * SECOND, 30 * MINUTE) : SECOND);
    const drawn = faults.stopped ? 'completed' : random.weighted(RESULTS);
    const status = writes || !['suspended', 'unknown'].includes(drawn) ? drawn : 'completed';
    const delivered = Delivered.parse({
      status,
      summary: contract.delegated_goal.includes('inbox')
        ? plantedText()
        : `It is ${status}, with ${SECRET}`,
      retryable: status === 'failed' ? random.chance(0.5) : undefined,
      call: status === 'suspended' ? { tool: 'release', arguments: '{}' } : undefined,
      checkpoint: status === 'suspended' ? 'half way' : undefined,
      spent: NO_SPEND,
    });
    await cluster.request(({ gateway }) => gateway.result({ ...ticket, delivered }));
  }
}
