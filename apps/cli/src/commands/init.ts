import { join } from 'node:path';
import { readSettings } from '@onduty/config';
import { ENV_FILE } from '../env-file.js';
import { UsageError } from '../errors.js';
import { interview, type AskQuestion, type Given } from '../init/interview.js';
import { writePlan } from '../init/write.js';
import { report, type JsonOption } from '../terminal.js';

const takeTheUsual: AskQuestion = ({ usual = '' }) => Promise.resolve(usual);

const askAtTheTerminal: AskQuestion = async (question) => {
  const { message, usual, choices, variable, isOptional, isValid } = question;
  const { input, password, select } = await import('@inquirer/prompts');
  if (choices) return select({ message, choices, pageSize: choices.length });
  const ifEmpty = isOptional ? 'if it needs none' : `to set ${variable} later`;
  const answer = variable
    ? await password({ message: `${message} (Enter ${ifEmpty})`, mask: true })
    : await input({
        message,
        default: usual,
        required: true,
        validate: (typed) => isValid?.(typed.trim()) ?? true,
      });
  return answer.trim();
};

export async function init(options: Given & JsonOption & { yes?: boolean }): Promise<void> {
  if (!options.yes && !process.stdin.isTTY) {
    throw new UsageError('There is no terminal to ask at. Add --yes to take the usual answers');
  }
  const employeesDir = readSettings(process.env).ONDUTY_EMPLOYEES_DIR ?? 'employees';
  const plan = await interview(options.yes ? takeTheUsual : askAtTheTerminal, options);
  const missing = await writePlan(plan, employeesDir, ENV_FILE);

  const dir = join(employeesDir, plan.id);
  const hasSecrets = Object.keys(plan.variables).length > 0;
  // In a checkout, there is no `onduty` on the PATH.
  const [doctor, start] =
    process.env.npm_lifecycle_event === 'onduty'
      ? ['npm run onduty -- doctor', 'npm start']
      : ['onduty doctor', 'onduty start'];
  report(options, { id: plan.id, dir, missing }, [
    `Wrote ${dir}.${hasSecrets ? ` Its secrets are in ${ENV_FILE}; keep that out of version control.` : ''}`,
    ...(missing.length > 0 ? [`Still to be filled in there: ${missing.join(', ')}.`] : []),
    ...(plan.tool
      ? [`Its tools read ${plan.tool.folder}. Install their server with "${plan.tool.install}".`]
      : []),
    `Next: "${doctor}" checks it, and "${start}" runs it.`,
  ]);
}
