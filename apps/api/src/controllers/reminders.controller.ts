import { Body, Post } from '@nestjs/common';
import { ForAgents, Roster } from '@onduty/intake';
import { instant, Malformed, toInstant, type Employee } from '@onduty/kernel';
import { personOf } from '@onduty/people';
import { readSchedule } from '@onduty/reminders';
import { Problem } from '@onduty/service';
import { asPlainText } from '@onduty/text';
import { describeRecurrence } from '@onduty/time';
import { z } from 'zod';
import { Context, personCalling, type RequestContext } from '../context.js';
import { Requests, Result } from '../requests.js';
import { Acts, EmployeeController } from '../routes.js';

const NewReminder = z.strictObject({
  when: z.string().trim().min(1).max(200).describe("An instant, or words on the person's clock"),
  text: z.string().trim().min(1).max(2000),
});
type NewReminder = z.infer<typeof NewReminder>;

const ReminderSet = Result.extend({
  id: z.string().describe("The commitment's"),
  dueAt: instant,
  repeats: z.string().optional().describe('In words'),
}).meta({ id: 'ReminderSet' });
type ReminderSet = z.infer<typeof ReminderSet>;

@EmployeeController('reminders')
export class RemindersController {
  constructor(
    private readonly requests: Requests,
    private readonly roster: Roster,
  ) {}

  @Post()
  @ForAgents()
  @Acts("Set a reminder for the token's person", 201, ReminderSet)
  async remind(
    @Context() context: RequestContext,
    @Body({ schema: NewReminder }) { when, text }: NewReminder,
  ): Promise<ReminderSet> {
    const { person } = personCalling(context.caller);
    const state = await this.roster.find(context.employee);
    const made = await this.requests.create(context, ({ mask, requestId, newId, now }) => ({
      type: 'CREATE_COMMITMENT',
      commitmentId: newId,
      description: asPlainText(mask(text)),
      ...scheduleFor(state, person, when, now),
      sourceEventId: requestId,
      // A program wrote it, so it can inform a later turn and never authorise one.
      outsideText: true,
    }));
    const { dueAt, recurrence } = scheduleFor(state, person, when, made.now);
    const repeats = recurrence && describeRecurrence(recurrence, 'en');
    return { ...made.result, id: made.newId, dueAt, repeats };
  }
}

function scheduleFor({ config }: Employee, person: string, when: string, now: number) {
  if (z.iso.datetime({ offset: true }).safeParse(when).success) {
    if (Date.parse(when) <= now) throw new Problem(422, `when: ${when} is in the past`);
    return { dueAt: toInstant(Date.parse(when)), recurrence: undefined };
  }
  const zone = personOf(config, person)?.timezone ?? config.timezone;
  try {
    return readSchedule(when, { now, zone, calendar: config.calendar });
  } catch (error) {
    throw error instanceof Malformed ? new Problem(422, `when: ${error.message}`) : error;
  }
}
