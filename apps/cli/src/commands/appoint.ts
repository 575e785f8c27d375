import { Result } from '@onduty/api';
import { connect, expectDone, type EmployeeOption } from '../client.js';
import { print } from '../terminal.js';

interface AppointOptions extends EmployeeOption {
  reason: string;
  formerLeaves?: boolean;
}

export async function appoint(person: string, options: AppointOptions): Promise<void> {
  const { reason, formerLeaves } = options;
  const employee = await connect(options);
  expectDone(
    await employee.below('manager').send('POST', Result, { person, reason, formerLeaves }),
  );
  print([`${person} is now the manager. Name them as "manager" in employee.yaml too.`]);
}
