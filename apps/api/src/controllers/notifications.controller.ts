import { Body, Delete, Headers, Param, Post } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { externalId } from '@onduty/conversations';
import { ForAgents, traceIdFrom } from '@onduty/intake';
import { toInstant } from '@onduty/kernel';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { Context, defaultPerson, type RequestContext } from '../context.js';
import { programName, UNNAMED_PROGRAM } from '../fields.js';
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
  from: programName.optional().describe("A program's name. The text is then shown as its words"),
  rationed: z.boolean().optional().describe('It keeps to `outbox.minGap` and `outbox.maxPerDay`'),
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
  @ForAgents()
  @Acts("Tell someone something, by the outbox's rules")
  @ApiHeader({ name: 'traceparent', required: false })
  notify(
    @Context() context: RequestContext,
    @Body({ schema: Notification })
    { text, to, key, afterSeconds, rationed, ...named }: Notification,
    @Headers('traceparent') traceparent?: string,
  ): Promise<Result> {
    const { caller } = context;
    const isAgent = caller.kind === 'person' && caller.scope === 'agent';
    if (isAgent && (to ?? caller.person) !== caller.person) {
      throw new Problem(403, 'This token may notify only its own person');
    }
    const from = named.from ?? (isAgent ? UNNAMED_PROGRAM : undefined);
    return this.requests.submit(
      context,
      ({ state, mask, now }) => ({
        type: 'NOTIFY',
        to: mask(to ?? defaultPerson(caller, state.config)),
        text: mask(text),
        key: key && mask(key),
        from: from && mask(from),
        rationed: rationed || undefined,
        sendAt: afterSeconds ? toInstant(now + Math.ceil(afterSeconds * 1000)) : undefined,
      }),
      traceIdFrom(traceparent),
    );
  }

  @Delete(':key')
  @ForAgents()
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
