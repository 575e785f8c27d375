import { entryOf, SOLE_OPERATION } from '@onduty/kernel';
import type { Assignment } from '@onduty/tasks';
import type { ServedTool } from './servers.js';

interface Grant {
  /** What an approver is asked for: the declared operation, or else `server.tool`. */
  action: string;
  writes: boolean;
  needsApproval: boolean;
}

export interface GrantedTool extends ServedTool, Grant {
  /** What the model calls it. */
  name: string;
}

const MAX_NAME = 56;

export function fullName({ server, definition }: ServedTool): string {
  return `${server}.${definition.name}`;
}

/** The tools that exist for a task, under names that providers accept and that are not `taken`. */
export function grantedTools(
  served: ServedTool[],
  assignment: Assignment,
  taken: string[],
): GrantedTool[] {
  const names = new Set(taken);
  return served.flatMap((tool, index) => {
    const grant = grantOf(tool, assignment);
    if (grant === undefined) return [];
    let name = acceptable(tool.definition.name);
    if (names.has(name)) name = acceptable(fullName(tool));
    while (names.has(name)) name += `_${index}`;
    names.add(name);
    return { ...tool, ...grant, name };
  });
}

export function acceptable(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, MAX_NAME) || '_';
}

function grantOf(
  tool: ServedTool,
  { operations, contract, writes }: Assignment,
): Grant | undefined {
  const readsOnly = tool.definition.annotations?.readOnlyHint === true;
  const undeclared = { action: fullName(tool), writes: !readsOnly, needsApproval: !readsOnly };
  const declared = Object.keys(operations);
  if (declared.length === 1 && declared[0] === SOLE_OPERATION) {
    return readsOnly || writes ? undeclared : undefined;
  }

  // What is declared for one server's tool comes before what is declared for any of that name.
  const names = [fullName(tool), tool.definition.name];
  const isAllowed = (name: string) => contract.allowed_actions.includes(name);
  for (const action of names) {
    const level = entryOf(operations, action)?.level;
    if (level === undefined) continue;
    const grant = { action, writes: level !== 'L0', needsApproval: level === 'L3' };
    return isAllowed(action) ? grant : undefined;
  }
  return names.some(isAllowed) ? undeclared : undefined;
}
