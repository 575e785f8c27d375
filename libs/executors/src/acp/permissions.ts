// Who decides on what an agent wants to do. Nothing here trusts the text of a command to be harmless.
import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { ToolCall } from '@onduty/kernel';
import { isConfining } from '@onduty/sandbox';
import type { CallAnswer } from '@onduty/tasks';
import { isOurTool, liesWithin, looksOutward, pathsOf, shellLineOf } from './calls.js';
import { agentProgram } from './program.js';
import type { Work } from './work.js';

export type Ruling =
  { kind: 'allowed'; by?: CallAnswer } | { kind: 'refused'; why: string } | { kind: 'ask' };

/** Whether a call of the agent's own stays in its tree, with no network, in its usual sandbox. */
export async function staysInTree(work: Work, request: ToolCallUpdate): Promise<boolean> {
  const { place, directory, folder, attempt } = work;
  if (isOurTool(request)) return true;
  const { confinement } = agentProgram(work);
  const paths = pathsOf(request);
  if (!(await liesWithin(paths, place.cwd, [place.root, directory, folder.home]))) return false;

  switch (request.kind) {
    case 'think':
    case 'read':
    case 'search':
      return true;
    case 'edit':
    case 'delete':
    case 'move':
      return attempt.assignment.writes && (paths.length > 0 || isConfining(confinement));
    case 'execute': {
      const isOffline = confinement.sandbox && confinement.sandbox.hosts?.length === 0;
      return isOffline === true && isConfining(confinement) && !looksOutward(shellLineOf(request));
    }
    default:
      return false;
  }
}

export function isApprovedByPolicy({ runner, attempt }: Work, command: string): boolean {
  return attempt.assignment.writes && runner.commands.approved.includes(command.trim());
}

/** For a call that leaves the sandbox. `command` is its line, if it is one for a shell. */
export function ruleOn(work: Work, call: ToolCall, command?: string): Ruling {
  const { attempt, approvals } = work;
  if (!attempt.assignment.writes) return { kind: 'refused', why: 'this task only reads' };
  if (command !== undefined && [command, '*'].some((line) => isApprovedByPolicy(work, line))) {
    return { kind: 'allowed' };
  }
  const by = approvals.for(call);
  if (by) return { kind: 'allowed', by };
  if (approvals.isRefused(call)) return { kind: 'refused', why: 'the approver has said no' };
  // What the approver sees is what will be done, so it cannot be cut or masked.
  const canBeShown =
    ToolCall.safeParse(call).success && attempt.mask(call.arguments) === call.arguments;
  if (canBeShown) return { kind: 'ask' };
  return { kind: 'refused', why: 'what needs an approval must be short, and hold no secret' };
}
