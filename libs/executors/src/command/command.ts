import { parseJson, type Runner, type Spend } from '@onduty/kernel';
import { z } from 'zod';
import type { Execution } from '../attempt.js';
import { runProgram } from '../program.js';
import { describeIssues, FinalReport, fromReport, ReportedUsage } from '../report.js';
import { failed, type Result } from '../result.js';
import { withFiles } from './files.js';

const LAST_LINES_KEPT = 20;

const ProgressLine = z
  .object({ text: z.string().optional(), usage: ReportedUsage.optional() })
  .refine(({ text, usage }) => text !== undefined || usage !== undefined);

export async function runCommand(
  { command, preset, env }: Extract<Runner, { kind: 'command' }>,
  attempt: Execution,
  directory: string,
): Promise<Result> {
  if (preset)
    return failed(
      `The preset ${preset} is now of the kind acp. Approve that change of the policy.`,
    );
  const output: string[] = [];
  let lastLines: string[] = [];

  const fault = await runProgram({
    command,
    directory,
    env: attempt.environment(env),
    confinement: attempt.confinement,
    input: JSON.stringify(attempt.assignment.contract),
    signal: attempt.signal,
    onOutput: (line) => output.push(line),
    onErrorOutput(line) {
      const progress = parseJson(line.trim(), ProgressLine) ?? { text: line };
      if (progress.text) lastLines = [...lastLines, progress.text].slice(-LAST_LINES_KEPT);
      noteProgress(attempt, progress);
      const overrun = attempt.overrun(attempt.spent);
      if (overrun !== undefined && 'usage' in progress) attempt.stop(overrun);
    },
  });

  const report = reportIn(output.join('\n').trim());
  if (typeof report === 'string') return failed([fault, report, ...lastLines].join('\n').trim());
  if (report.usage) noteProgress(attempt, { usage: report.usage });

  const result = fromReport(await withFiles(report, directory));
  if (fault === undefined || result.status !== 'completed') return result;
  return { ...result, status: 'failed', summary: `${fault} It had reported: ${result.summary}` };
}

/** What has been spent cannot be taken back by a later, lower figure. */
function noteProgress(attempt: Execution, { text, usage }: { text?: string; usage?: Spend }): void {
  if (usage !== undefined) {
    attempt.spent = {
      tokens: Math.max(attempt.spent.tokens, usage.tokens),
      money: Math.max(attempt.spent.money, usage.money),
    };
  }
  if (usage !== undefined || text?.trim()) attempt.report(text);
}

/** The report, or why there is none. */
function reportIn(output: string): FinalReport | string {
  if (output === '') return 'It printed no result.';
  const report = parseJson(output, z.unknown());
  if (report === undefined) {
    return `Expected one JSON object on standard output, but it printed:\n${output}`;
  }
  const { data, error } = FinalReport.safeParse(report);
  return error ? `Its result does not fit the contract: ${describeIssues(error)}` : data;
}
