import { readSettings } from '@onduty/config';
import { readFolders } from '../apply-folders.js';
import { checkCodingAgents } from '../doctor/coding-agents.js';
import { checkEmployee, type Check } from '../doctor/employee.js';
import { checkSandbox } from '../doctor/sandbox.js';
import { checkServers } from '../doctor/servers.js';
import { EXIT } from '../exit.js';
import { employeesDir } from '../follow-folders.js';
import { indented, report, type JsonOption } from '../terminal.js';

export async function doctor(dir: string | undefined, options: JsonOption): Promise<void> {
  const settings = readSettings(process.env);
  const { employees, failures } = await readFolders(dir ?? employeesDir(settings));

  const unread = failures.map(({ id, message }): Check => ({
    subject: `${id}: employee.yaml`,
    findings: [{ status: 'problem', what: message }],
  }));
  const found = await Promise.all([
    checkServers(settings),
    checkSandbox(employees, process.env),
    checkCodingAgents(employees, process.env),
    ...employees.map((employee) => checkEmployee(employee, process.env)),
  ]);
  const checks = [...found.flat(), ...unread];

  report(options, checks, checks.flatMap(linesOf));
  const isSound = checks.every(({ findings }) =>
    findings.every(({ status }) => status !== 'problem'),
  );
  if (!isSound) process.exitCode = EXIT.failed;
}

function linesOf({ subject, findings }: Check): string[] {
  const lines = findings.flatMap(({ status, what, fix }) => [
    `${status.padEnd(8)} ${what}`,
    ...(fix ? [`${''.padEnd(8)} ${fix}`] : []),
  ]);
  return [subject, ...indented(lines)];
}
