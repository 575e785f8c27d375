import { following, NO_SPEND } from '@onduty/kernel';
import { REFUSALS } from '@onduty/employee';
import { delegateFor, delegationEventsFor, inquiriesFor, Inquiry } from '@onduty/tasks';
import { configWith, World } from './world.js';

export const command = { kind: 'command', command: ['true'] };
export const employee = (name, executor) => ({ kind: 'employee', employee: name, executor });

/** An executor with one operation. */
export function executor(runner, level = 'L0', rest = {}) {
  const category = level === 'L0' ? 'read' : 'change';
  return { description: '', runner, operations: { run: { level, category } }, ...rest };
}

/** Several employees in one world, with the relay between them. `state` is Ada's. */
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
    return following(cause, this.tick);
  }

  toRelay() {
    const everyone = [...this.shard.employees.values()];
    const delegatesOf = (parent, task) =>
      inquiriesFor(parent, task).flatMap((inquiry) => {
        // As another replica would read it.
        const other = this.shard.employees.get(Inquiry.parse(inquiry).employee);
        return other?.config ? delegateFor(other, inquiry) : [];
      });
    return everyone.flatMap((parent) =>
      this.tasksOf(parent.id).flatMap(
        (task) =>
          delegationEventsFor(parent, task, delegatesOf(parent, task), this.tick, REFUSALS).events,
      ),
    );
  }

  carry(events = this.toRelay()) {
    for (const event of events) {
      this.commit(event.type === 'work.returned' ? 'workers' : 'api', [event]);
    }
  }

  /** Until nobody has anything left to do. */
  settle() {
    for (let round = 0; round < 50; round += 1) {
      for (this.current of this.shard.employees.keys()) this.run();
      this.current = undefined;
      const events = this.toRelay();
      if (events.length === 0) return;
      this.carry(events);
    }
    throw new Error('the relay never comes to rest');
  }

  /** Plays a worker on the latest task of an employee. */
  work(id, result, meanwhile) {
    const { taskId, attempt } = this.tasksOf(id).at(-1);
    const which = { taskId, attempt: attempt.number };
    const claim = { ...which, pool: attempt.pool, worker: 'w', secretDigest: 's' };
    this.commit('workers', [this.emitFor(id)('work.claimed', claim)]);
    this.settle();
    meanwhile?.();
    const returned = { ...which, result, spent: { ...NO_SPEND, tokens: 70 } };
    this.commit('workers', [this.emitFor(id)('work.returned', returned)]);
    this.settle();
  }
}
