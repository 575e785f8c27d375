import { Body, Delete, Headers, Param, Post } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { externalId } from '@onduty/conversations';
import { traceIdFrom } from '@onduty/intake';
import { toInstant } from '@onduty/kernel';
import { z } from 'zod';
import { Context, defaultPerson, type RequestContext } from '../context.js';
import { Requests, type Result } from '../requests.js';
import { Acts, EmployeeController } from '../routes.js';

const Notification = z.strictObject({
  text: z.string().trim().min(1).max(32_000),
  to: z
    .string()
    .min(1)
    .max(256)
    .optional()
    .describe(
      "A key of `people` or of `destinations`. By default the token's person, or else the manager",
    ),
  key: externalId
    .optional()
    .describe('One that was used in the last 7 days sends nothing, under the rule `told-already`'),
  afterSeconds: z
    .number()
    .min(0)
    .max(30 * 86_400)
    .optional(),
});
type Notification = z.infer<typeof Notification>;

@EmployeeController('notifications')
export class NotificationsController {
  constructor(private readonly requests: Requests) {}

  @Post()
  @Acts("Tell someone something, by the outbox's rules")
  @ApiHeader({ name: 'traceparent', required: false })
  notify(
    @Context() context: RequestContext,
    @Body({ schema: Notification }) { text, to, key, afterSeconds }: Notification,
    @Headers('traceparent') traceparent?: string,
  ): Promise<Result> {
    return this.requests.submit(
      context,
      ({ state, mask, now }) => ({
        type: 'NOTIFY',
        to: mask(to ?? defaultPerson(context.caller, state.config)),
        text: mask(text),
        key: key && mask(key),
        sendAt: afterSeconds ? toInstant(now + Math.ceil(afterSeconds * 1000)) : undefined,
      }),
      traceIdFrom(traceparent),
    );
  }

  @Delete(':key')
  @Acts(
    'Call off a notification and free its key. The rule is `cancelled`, `too-late` or `nothing-waiting`',
  )
  cancel(
    @Context() context: RequestContext,
    @Param('key', { schema: externalId }) key: string,
  ): Promise<Result> {
    return this.requests.submit(context, ({ mask }) => ({
      type: 'CANCEL_NOTIFICATION',
      key: mask(key),
    }));
  }
}
