import { existsSync } from 'node:fs';
import { PolicyTrial } from '@onduty/api';
import { loadEmployee } from '@onduty/config';
import { policyOf, type PolicyChange } from '@onduty/kernel';
import { changeAsWritten } from '@onduty/kernel/as-written';
import { connect, type ClientOptions } from '../client.js';
import { describeAction, nameOrigin } from '../story.js';
import { indented, report } from '../terminal.js';

type Changed = PolicyTrial['changed'][number];

/** Tries an employee's folder, or a pending change, on the recent decisions. */
export async function testPolicy(
  dirOrCode: string | undefined,
  options: ClientOptions,
): Promise<void> {
  const folder = dirOrCode && existsSync(dirOrCode) ? await loadEmployee(dirOrCode) : undefined;
  const candidate = folder ? { policy: policyOf(folder.config) } : { approval: dirOrCode };
  const employee = await connect({ employee: options.employee ?? folder?.id });
  const trial = await employee.below('policy', 'test').send('POST', PolicyTrial, candidate);

  const { version, changes, voids, tested, changed } = trial;
  report(options, trial, [
    `Differences from policy version ${version}:${changes.length === 0 ? ' none' : ''}`,
    ...indented(changes.map(changeAsWritten).map(describeChange)),
    ...(voids.length > 0 ? [`Waiting approvals that it would void: ${voids.join(', ')}`] : []),
    `Recent decisions that would have gone otherwise: ${changed.length} of ${tested}`,
    ...indented(changed.flatMap(describeDecision)),
  ]);
}

function describeChange({ path, from = 'nothing', to = 'nothing' }: PolicyChange): string {
  return `${path}: ${from} -> ${to}`;
}

function describeDecision({ decisionId, at, origin, actions, before, after }: Changed): string[] {
  return [
    `${at}  for ${nameOrigin(origin)}  ${decisionId}`,
    ...indented([
      ...actions.map(describeAction),
      `${describeVerdict(before)} -> ${describeVerdict(after)}`,
    ]),
  ];
}

function describeVerdict({ outcome, rule, approvers }: Changed['before']): string {
  return `${outcome}${approvers.length > 0 ? ` from ${approvers.join(', ')}` : ''} (${rule})`;
}
