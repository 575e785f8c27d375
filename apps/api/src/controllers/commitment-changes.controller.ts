import { Body, Param, Post } from '@nestjs/common';
import { MINUTE_MS, toInstant, type ActionOf } from '@onduty/kernel';
import { maySee } from '@onduty/people';
import { partiesTo, type Commitment } from '@onduty/reminders';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { Requests, type Result } from '../requests.js';
import { Acts, EmployeeController } from '../routes.js';

const MAX_MINUTES = 30 * 24 * 60;

const time = z.iso.datetime({ offset: true });

const Snooze = z
  .strictObject({ minutes: z.int().min(1).max(MAX_MINUTES).optional(), until: time.optional() })
  .refine(({ minutes, until }) => !minutes !== !until, 'expected either minutes or until');
type Snooze = z.infer<typeof Snooze>;

const Move = z.strictObject({ dueAt: time });
type Move = z.infer<typeof Move>;

type Update = Pick<ActionOf<'UPDATE_COMMITMENT'>, 'change' | 'exceptions'>;

@EmployeeController('commitments/:id')
export class CommitmentChangesController {
  constructor(private readonly requests: Requests) {}

  @Post('acknowledge')
  @Acts('Say that it is done. One that repeats goes on with its next time')
  acknowledge(@Context() context: RequestContext, @Param('id') id: string): Promise<Result> {
    return this.update(context, id, () => ({ change: { kind: 'acknowledge' } }));
  }

  @Post('snooze')
  @Acts('Have it said again later. One that repeats keeps its schedule')
  snooze(
    @Context() context: RequestContext,
    @Param('id') id: string,
    @Body({ schema: Snooze }) { minutes = 0, until }: Snooze,
  ): Promise<Result> {
    return this.update(context, id, (_, now) => ({
      change: {
        kind: 'snooze',
        until: until ? aheadOf(now, 'until', until) : toInstant(now + minutes * MINUTE_MS),
      },
    }));
  }

  @Post('move')
  @Acts('Give it another time. Of one that repeats, only the next time moves')
  move(
    @Context() context: RequestContext,
    @Param('id') id: string,
    @Body({ schema: Move }) body: Move,
  ): Promise<Result> {
    return this.update(context, id, (commitment, now) => {
      const dueAt = aheadOf(now, 'dueAt', body.dueAt);
      if (!commitment.recurrence) return { change: { kind: 'move', dueAt } };
      const next = toInstant(commitment.dueAt);
      return { exceptions: [{ from: next, to: next, movedTo: dueAt }] };
    });
  }

  @Post('cancel')
  @Acts('Cancel it, with all its repeats')
  cancel(@Context() context: RequestContext, @Param('id') id: string): Promise<Result> {
    return this.update(context, id, () => ({ change: { kind: 'cancel' } }));
  }

  private update(
    context: RequestContext,
    id: string,
    updateOf: (commitment: Commitment, now: number) => Update,
  ): Promise<Result> {
    return this.requests.submit(context, ({ state, now }) => {
      const commitment = state.commitments.all.get(id);
      if (!commitment || !maySee(context.caller, partiesTo(commitment))) {
        throw new Problem(404, `"${state.id}" has no open commitment "${id}"`);
      }
      return { type: 'UPDATE_COMMITMENT', commitmentId: id, ...updateOf(commitment, now) };
    });
  }
}

function aheadOf(now: number, field: string, time: string): string {
  const at = Date.parse(time);
  if (at <= now) throw new Problem(422, `${field}: ${time} is in the past`);
  if (at >= Date.UTC(3000, 0)) throw new Problem(422, `${field}: ${time} is too far ahead`);
  return toInstant(at);
}
