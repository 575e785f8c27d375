import { Body, Delete, Param, Post } from '@nestjs/common';
import { personOf, policyOf } from '@onduty/events';
import { Calling, type Caller } from '@onduty/intake';
import { withoutPerson } from '@onduty/policy';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { personKey, words } from '../fields.js';
import { Requests, type Result } from '../requests.js';
import { Acts, V1Controller } from '../routes.js';

const Appointment = z.strictObject({
  person: personKey,
  reason: words,
  formerLeaves: z.boolean().default(false).describe('Also removes the former manager'),
});
type Appointment = z.infer<typeof Appointment>;

@V1Controller('employees/:employee')
export class ManagementController {
  constructor(private readonly requests: Requests) {}

  @Post('pause')
  @Acts("Pause the employee's own initiative and its tasks")
  pause(@Param('employee') employee: string, @Calling() caller: Caller): Promise<Result> {
    return this.requests.submit(employee, caller, () => ({ type: 'SET_PAUSED', paused: true }));
  }

  @Post('resume')
  @Acts('End a pause')
  resume(@Param('employee') employee: string, @Calling() caller: Caller): Promise<Result> {
    return this.requests.submit(employee, caller, () => ({ type: 'SET_PAUSED', paused: false }));
  }

  @Post('manager')
  @Acts('Appoint another manager')
  appoint(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Body({ schema: Appointment }) { person, reason, formerLeaves }: Appointment,
  ): Promise<Result> {
    return this.requests.submit(employee, caller, ({ mask }) => ({
      type: 'APPOINT_MANAGER',
      person: mask(person),
      reason: mask(reason),
      formerLeaves,
    }));
  }

  @Delete('people/:person')
  @Acts('Remove someone who has left from the policy, or ask the manager to')
  remove(
    @Param('employee') employee: string,
    @Param('person') person: string,
    @Calling() caller: Caller,
  ): Promise<Result> {
    return this.requests.submit(employee, caller, ({ state: { config, governance } }) => {
      if (!personOf(config, person)) throw new Problem(404, `There is no person "${person}"`);
      if (person === config.manager) {
        throw new Problem(409, `"${person}" is the manager. Appoint another with POST /manager`);
      }
      const policy = withoutPerson(policyOf(config), person);
      return { type: 'CHANGE_POLICY', policy, basedOn: governance.policyVersion };
    });
  }
}
