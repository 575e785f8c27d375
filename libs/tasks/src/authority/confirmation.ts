import { ownWordsOf } from '@onduty/conversations';
import type { ActionOf, Operation, RuleContext } from '@onduty/kernel';
import { isAmong, isSamePerson } from '@onduty/people';
import { leadsElsewhere } from '@onduty/text';
import { readersInTurn } from '../readers.js';
import type { Subtask } from '../work.js';
import { assess, workIn, type RequestedWork } from './assessment.js';
import { ruleOnWork } from './work.js';

/**
 * Work that only reads can still carry words out: to a colleague, or to an address that planted text
 * gave. Any other piece does no harm only if the requester alone will be asked to approve it.
 */
export function isHarmlessWork(context: RuleContext, action: ActionOf<'CREATE_TASK'>): boolean {
  const { state, authority } = context;
  const unapproved = workIn(action).filter((work) => !awaitsRequester(context, work));
  if (unapproved.length === 0) return true;
  if (unapproved.some((work) => assess(state.config, authority.person, work)?.writes)) return false;

  const words = [action, ...(action.subtasks ?? [])]
    .flatMap(({ title, goal, definitionOfDone, rollback }) => [
      title,
      goal,
      definitionOfDone,
      rollback,
    ])
    .concat(action.briefing?.constraints);
  return (
    readersInTurn(context, action).length === 0 &&
    !leadsElsewhere(words.join('\n'), [{ title: ownWordsOf(context) }])
  );
}

function awaitsRequester(context: RuleContext, work: Subtask): boolean {
  const ruling = ruleOnWork(context, work);
  const isRequester = (one: string) =>
    isSamePerson(context.state.config, context.authority.person, one);
  return ruling.outcome === 'needs_approval' && ruling.approvers.every(isRequester);
}

/** L2 work that no grant gives to this person. */
export function isUngrantedL2({ state, authority }: RuleContext, work: RequestedWork): boolean {
  const { config } = state;
  const task = assess(config, authority.person, work);
  if (task?.level !== 'L2') return false;

  const granted = Object.values(config.grants)
    .filter(({ who }) => isAmong(config, authority.person, who))
    .flatMap(({ operations = [] }) => operations);
  const isCovered = ([name, { level }]: [string, Operation]) =>
    level !== 'L2' || granted.includes(`${work.executor}.${name}`);
  if (granted.includes(work.executor)) return false;
  // With no operation at L2, it is the model that thinks the work needs a way back.
  const operations = [...task.operations];
  return !(operations.some(([, { level }]) => level === 'L2') && operations.every(isCovered));
}
