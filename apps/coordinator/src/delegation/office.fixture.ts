import { following, NO_SPEND } from '@onduty/events';
import { configWith, World } from '../../../../test/support/world.js';
import { errandsFor } from './errands.js';

export const command = { kind: 'command', command: ['true'] };
export const employee = (name, executor) => ({ kind: 'employee', employee: name, executor });

/** An executor with one operation. */
export function executor(runner, level = 'L0', rest = {}) {
  const category = level === 'L0' ? 'read' : 'change';
  return { description: '', runner, operations: { run: { level, category } }, ...rest };
}

/** Several employees in one world, with the courier between them. `state` is Ada's. */
export class Office extends World {
  constructor({ ada, ...others }) {
    super(ada);
    for (const [id, config] of Object.entries(others)) {
      const submitted = { config: configWith(config), digest: 'd' };
      this.commit('api', [this.emitFor(id)('config.submitted', submitted)]);
    }
    this.settle();
  }

  get state() {
    return this.employee(this.current ?? 'ada');
  }

  employee(id) {
    return this.shard.employees.get(id);
  }

  tasksOf(id) {
    return [...this.employee(id).tasks.all.values()];
  }

  emitFor(employee) {
    const cause = { id: null, employee, traceId: 'f'.repeat(32), origin: { kind: 'operator' } };
    return following(cause, this.moment);
  }

  errands() {
    const everyone = [...this.shard.employees.values()];
    return everyone.flatMap((parent) =>
      this.tasksOf(parent.id).flatMap(
        (task) => errandsFor(parent, task, everyone, this.moment).errands,
      ),
    );
  }

  carry(errands = this.errands()) {
    for (const errand of errands) {
      this.commit(errand.type === 'work.returned' ? 'workers' : 'api', [errand]);
    }
  }

  /** Until nobody has anything left to do. */
  settle() {
    for (let round = 0; round < 50; round += 1) {
      for (this.current of this.shard.employees.keys()) this.run();
      this.current = undefined;
      const errands = this.errands();
      if (errands.length === 0) return;
      this.carry(errands);
    }
    throw new Error('the courier never comes to rest');
  }

  /** Plays a worker on the latest task of an employee. */
  work(id, result) {
    const { taskId, attempt } = this.tasksOf(id).at(-1);
    const which = { taskId, attempt: attempt.number };
    const claim = { ...which, pool: attempt.pool, worker: 'w', secretDigest: 's' };
    this.commit('workers', [this.emitFor(id)('work.claimed', claim)]);
    this.settle();
    const returned = { ...which, result, spent: { ...NO_SPEND, tokens: 70 } };
    this.commit('workers', [this.emitFor(id)('work.returned', returned)]);
    this.settle();
  }
}
