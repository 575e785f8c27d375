import { approvalActions } from '@onduty/approvals';
import { DELIVERY_ACTIONS } from '@onduty/delivery';
import {
  mustGet,
  typeOf,
  unionOf,
  type Action,
  type ActionDefinition,
  type Approvable,
  type ApprovableDefinition,
  type Employee,
  type Language,
} from '@onduty/kernel';
import { MEMORY_ACTIONS } from '@onduty/memory';
import { PEOPLE_ACTIONS } from '@onduty/people';
import { QUESTION_ACTIONS } from '@onduty/questions';
import { REMINDER_ACTIONS } from '@onduty/reminders';
import { ROUTINE_ACTIONS } from '@onduty/routines';
import { SKILL_ACTIONS } from '@onduty/skills';
import { TASK_ACTIONS } from '@onduty/tasks';
import { EMPLOYEE_ACTIONS } from './actions/index.js';

const OF_FEATURES: ActionDefinition[] = [
  ...DELIVERY_ACTIONS,
  ...REMINDER_ACTIONS,
  ...TASK_ACTIONS,
  ...MEMORY_ACTIONS,
  ...ROUTINE_ACTIONS,
  ...SKILL_ACTIONS,
  ...PEOPLE_ACTIONS,
  ...QUESTION_ACTIONS,
  ...EMPLOYEE_ACTIONS,
];

function isApprovable(
  definition: ActionDefinition,
): definition is ApprovableDefinition<Approvable> {
  return definition.approval !== undefined;
}

const APPROVABLE = OF_FEATURES.filter(isApprovable);

/** The one table of actions. A model is shown them in this order, with those that make things first. */
export const ACTIONS: ActionDefinition[] = [
  ...APPROVABLE,
  ...OF_FEATURES.filter((definition) => !isApprovable(definition)),
  ...approvalActions(APPROVABLE),
];

export const ActionSchema = unionOf<Action>(ACTIONS.map(({ schema }) => schema));
export const ApprovableSchema = unionOf<Approvable>(APPROVABLE.map(({ schema }) => schema));

const BY_TYPE = new Map(ACTIONS.map((definition) => [typeOf(definition.schema), definition]));

export function definitionOf(action: Approvable): ApprovableDefinition<Approvable>;
export function definitionOf(action: Action): ActionDefinition;
export function definitionOf({ type }: Action): ActionDefinition {
  return mustGet(BY_TYPE, type, 'action');
}

export function subjectsOf(state: Employee, action: Action): string[] {
  return definitionOf(action).subjects?.(state, action) ?? [];
}

export function intentionOf(action: Action, language: Language): string {
  return definitionOf(action).intention(language, action);
}

/** What it would have said, kept or had done, if it holds any words. */
export function wordsOf(state: Employee, proposed: Action): string | undefined {
  const action = unwrapped(proposed);
  const words = definitionOf(action).words?.(state, action);
  return words === '' ? undefined : words;
}

/** As a model names it. */
export function toolNameOf(action: Action): string {
  const { tool, schema } = definitionOf(action);
  return typeOf(tool?.schema ?? schema);
}

/** What a request for approval asks for, and any other action as it is. */
export function unwrapped(action: Action): Action {
  return action.type === 'REQUEST_APPROVAL' ? action.action : action;
}

export function canWaitForApproval(action: Action): action is Approvable {
  return isApprovable(definitionOf(action));
}
