import type { ToolCall } from '@onduty/kernel';
import { isConfining } from '@onduty/sandbox';
import type { CallAnswer } from '@onduty/tasks';
import { messageOf } from '../text.js';
import { callToRun, looksOutward } from './calls.js';
import { confined, outside, runShell } from './commands.js';
import { isApprovedByPolicy, ruleOn } from './permissions.js';
import type { RunRequest } from './tool-server.js';
import type { Work } from './work.js';

const HINT = 'If it needs the network or files outside the working directory, set "outside".';

/** Answers a call of the tool `run`, or gives the call for which an approval is needed. */
export async function answerRun(
  work: Work,
  { command, outside: wantsOut, timeout }: RunRequest,
  signal: AbortSignal,
): Promise<string | ToolCall> {
  const { runner, attempt, place, directory } = work;
  const leaves = wantsOut === true || looksOutward(command) || isApprovedByPolicy(work, command);
  if (!leaves && isConfining(attempt.confinement)) {
    const where = { ...confined(runner, attempt, place), directory };
    const { output, fault } = await runShell(command, where, signal, timeout);
    return attempt.mask(fault ? `${output}\n${fault} ${HINT}` : output || 'It printed nothing.');
  }

  const call = callToRun(command);
  const ruling = ruleOn(work, call, command);
  if (ruling.kind === 'ask') return call;
  if (ruling.kind === 'refused') return `It was not run, because ${ruling.why}.`;
  return runOutside(work, command, ruling.by, signal, timeout);
}

/** The worker runs the approved line itself, so nothing else gets its rights. */
export async function runOutside(
  work: Work,
  command: string,
  by: CallAnswer | undefined,
  signal: AbortSignal,
  timeoutMs?: number,
): Promise<string> {
  const { attempt, approvals, place, directory } = work;
  if (by) await approvals.use(by);
  attempt.report(command);
  const where = { ...outside(attempt, place), directory };
  const { output, fault = 'It exited with code 0.' } = await work
    .commit()
    .then(() => runShell(command, where, signal, timeoutMs))
    .catch((error: unknown) => ({ output: '', fault: `It did not start. ${messageOf(error)}` }));
  const outcome = attempt.mask(`${output}\n${fault}`.trim());
  if (by) await approvals.use(by, outcome);
  return outcome;
}
