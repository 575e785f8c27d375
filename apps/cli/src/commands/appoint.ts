import { Result } from '@onduty/api';
import { connect, expectDone, type ClientOptions } from '../client.js';
import { report } from '../terminal.js';

interface AppointOptions extends ClientOptions {
  reason: string;
  formerLeaves?: boolean;
}

export async function appoint(person: string, options: AppointOptions): Promise<void> {
  const { reason, formerLeaves } = options;
  const employee = await connect(options);
  const result = await employee
    .below('manager')
    .send('POST', Result, { person, reason, formerLeaves });
  expectDone(result);
  report(options, result, [
    `${person} is now the manager. Name them as "manager" in employee.yaml too.`,
  ]);
}
