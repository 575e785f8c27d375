import { Get, Inject, Param, Query } from '@nestjs/common';
import { ForOverseers, Roster } from '@onduty/intake';
import { addSpend, Budget, NO_SPEND, Spend, toInstant } from '@onduty/kernel';
import { SPENDING_CAUSES, spendingIn } from '@onduty/projections';
import type { Clock } from '@onduty/runtime';
import { CLOCK } from '@onduty/service';
import { lastDays } from '@onduty/time';
import { z } from 'zod';
import { Reads } from '../reads.js';
import { Answers, EmployeeController } from '../routes.js';

const Period = z.object({
  days: z.coerce.number().int().min(1).max(92).default(30).describe('Today is the last of them'),
});
type Period = z.infer<typeof Period>;

const ByCause = z.object({
  conversations: Spend.describe("Turns on people's messages and requests"),
  tasks: Spend.describe("Executors' work, and the watchdog's reviews of it"),
  routines: Spend.describe('Briefs, and the tasks and turns that routines started'),
  unattended: Spend.describe("Turns on a timer, or on another system's event"),
});

const Spending = z
  .object({
    timezone: z.string().describe("The employee's, whose days these are"),
    budget: Budget.describe('For a day, under the policy in force'),
    days: z.array(z.object({ date: z.iso.date(), spent: Spend, byCause: ByCause })),
  })
  .meta({ id: 'Spending' });
type Spending = z.infer<typeof Spending>;

@EmployeeController('spending')
export class SpendingController {
  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    private readonly roster: Roster,
    private readonly reads: Reads,
  ) {}

  @Get()
  @ForOverseers()
  @Answers('What models have cost, by day and by cause, oldest first', Spending)
  async spending(
    @Param('employee') employee: string,
    @Query({ schema: Period }) period: Period,
  ): Promise<Spending> {
    const { timezone, budgets } = (await this.roster.findLatest(employee)).config;
    const days = lastDays(period.days, this.clock.now(), timezone);
    const starts = days.map(({ start }) => toInstant(start));
    const rows = await this.reads.about(employee, spendingIn(employee, starts));
    const total = (some: Spend[]) => some.reduce(addSpend, NO_SPEND);
    return {
      timezone,
      budget: budgets.day,
      days: days.map(({ date }, index) => {
        const own = rows.filter(({ day }) => day === index);
        const causes = SPENDING_CAUSES.map((cause) => [
          cause,
          total(own.filter((row) => row.cause === cause)),
        ]);
        return { date, spent: total(own), byCause: ByCause.parse(Object.fromEntries(causes)) };
      }),
    };
  }
}
