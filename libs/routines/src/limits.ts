import {
  hostsOf,
  isAllowed,
  needsGrant,
  referencesIn,
  type RuleContext,
  type Objection,
  type RefusalRule,
  type Source,
} from '@onduty/kernel';
import {
  assess,
  mayAskFor,
  objectionToUnnamed,
  whoMayAskFor,
  type RequestedWork,
} from '@onduty/tasks';

export function objectionToWork(
  { state, authority }: RuleContext,
  work: RequestedWork,
): RefusalRule | Objection | undefined {
  const task = assess(state.config, authority.person, work);
  if (!task) return 'unknown-executor';
  if (task.operations.size === 0)
    return objectionToUnnamed(state.config, authority.person, work.executor);
  if (task.writes) return 'needs-grant';
  const operations = [...task.operations.values()];
  const mayAsk = operations.every((one) => mayAskFor(state.config, authority.person, one));
  return mayAsk
    ? undefined
    : { rule: 'not-permitted', mayAsk: whoMayAskFor(state.config, operations) };
}

/** Chat brings no credentials, cannot name the employee's, and chooses no pool or sandbox. */
export function objectionToSource(
  context: RuleContext,
  source: Source,
): RefusalRule | Objection | undefined {
  if (source.kind === 'task') return objectionToWork(context, source);
  if (source.kind === 'slack' || source.kind === 'mcp' || needsGrant(source)) {
    return 'not-permitted';
  }
  const ownUrl = 'url' in source && !source.url.includes('${') ? source.url : undefined;
  if (referencesIn(source).some((text) => text !== ownUrl)) return 'not-permitted';
  const { allow: hosts } = context.state.config.fromChat;
  return hostsOf(source).every((host) => isAllowed(host, hosts)) ? undefined : 'host-not-allowed';
}
