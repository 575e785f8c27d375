import { Body, Delete, Param, Post } from '@nestjs/common';
import { policyOf } from '@onduty/kernel';
import { personOf, withoutPerson } from '@onduty/people';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { personKey, words } from '../fields.js';
import { Requests, type Result } from '../requests.js';
import { Acts, EmployeeController } from '../routes.js';

const Appointment = z.strictObject({
  person: personKey,
  reason: words,
  formerLeaves: z.boolean().default(false).describe('Also removes the former manager'),
});
type Appointment = z.infer<typeof Appointment>;

@EmployeeController()
export class ManagementController {
  constructor(private readonly requests: Requests) {}

  @Post('pause')
  @Acts("Pause the employee's own initiative and its tasks")
  pause(@Context() context: RequestContext): Promise<Result> {
    return this.requests.submit(context, () => ({ type: 'SET_PAUSED', paused: true }));
  }

  @Post('resume')
  @Acts('End a pause')
  resume(@Context() context: RequestContext): Promise<Result> {
    return this.requests.submit(context, () => ({ type: 'SET_PAUSED', paused: false }));
  }

  @Post('manager')
  @Acts('Appoint another manager')
  appoint(
    @Context() context: RequestContext,
    @Body({ schema: Appointment }) { person, reason, formerLeaves }: Appointment,
  ): Promise<Result> {
    return this.requests.submit(context, ({ mask }) => ({
      type: 'APPOINT_MANAGER',
      person: mask(person),
      reason: mask(reason),
      formerLeaves,
    }));
  }

  @Delete('people/:person')
  @Acts('Remove someone who has left from the policy, or ask the manager to')
  remove(@Context() context: RequestContext, @Param('person') person: string): Promise<Result> {
    return this.requests.submit(context, ({ state: { config, governance } }) => {
      if (!personOf(config, person)) throw new Problem(404, `There is no person "${person}"`);
      if (person === config.manager) {
        throw new Problem(409, `"${person}" is the manager. Appoint another with POST /manager`);
      }
      const policy = withoutPerson(policyOf(config), person);
      return { type: 'CHANGE_POLICY', policy, basedOn: governance.policyVersion };
    });
  }
}
