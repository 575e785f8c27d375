import { standingEvent } from '@onduty/archive';
import { isHired } from '@onduty/kernel';
import { Appender, Replica } from '@onduty/runtime';
import type { Infrastructure } from '@onduty/service';
import { UsageError } from '../errors.js';
import { report, type JsonOption } from '../terminal.js';
import { withInfrastructure } from '../with-infrastructure.js';

export async function retire(id: string, options: JsonOption): Promise<void> {
  await withInfrastructure(async (infrastructure, defer) => {
    const replica = Replica.empty(infrastructure);
    defer(() => replica.close());
    await replica.keep(id);
    const state = replica.employee(id);
    if (!state || !isHired(state)) throw new UsageError(`There is no employee "${id}"`);
    if (!state.governance.retired) await retireEmployee(infrastructure, id);
  });
  report(options, { id, outcome: 'retired' }, [`${id}: retired`]);
}

/** The coordinator calls off what it has open, now or when it next runs. */
export async function retireEmployee(
  { log, journal, clock }: Infrastructure,
  employee: string,
): Promise<void> {
  const event = standingEvent('employee.retired', employee, clock.now());
  await new Appender(log, 'api', journal).append(event);
}
