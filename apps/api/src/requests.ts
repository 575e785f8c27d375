import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { checkRunning, logUnavailable, Roster, traceIdFrom } from '@onduty/intake';
import { following, type Action, type Employee, type EventOf, type LogEvent } from '@onduty/kernel';
import { limitedTo, type Caller } from '@onduty/people';
import { Appender, Replica, type Clock } from '@onduty/runtime';
import { storable } from '@onduty/secrets';
import { CLOCK, KnownSecrets, LOGGER, Problem, RateLimit } from '@onduty/service';
import type { Logger } from 'pino';
import { z } from 'zod';
import { originOfCaller, type RequestContext } from './context.js';
import { Refusal } from './refusal.js';

const VERDICT_TIMEOUT_MS = 5000;
const REQUESTS_PER_MINUTE = 120;

export const Result = z
  .object({
    outcome: z
      .enum(['allowed', 'needs_approval', 'undecided'])
      .describe('`undecided` is in the log, and will be judged when the services are back'),
    requestId: z.string().describe('The id of its `request.submitted` event'),
    rule: z.string().optional(),
    policyVersion: z.int().optional().describe('The version that it was judged under'),
    approval: z.object({ id: z.string(), code: z.string() }).optional(),
  })
  .meta({ id: 'Result' });
export type Result = z.infer<typeof Result>;

/** What a route may use to word its action. */
export interface ActionInput {
  state: Employee;
  requestId: string;
  now: number;
  secrets: readonly string[];
  /** Every free text must pass through this on its way to the log. */
  mask: (text: string) => string;
}

type Request = EventOf<'request.submitted'>;

/** The api's one way to change anything: it asks in the log, and reports the validator's verdict. */
@Injectable()
export class Requests {
  private readonly rateLimit = new RateLimit(REQUESTS_PER_MINUTE);

  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly appender: Appender,
    private readonly secrets: KnownSecrets,
    private readonly replica: Replica,
    private readonly roster: Roster,
  ) {}

  async submit(
    { employee, caller }: RequestContext,
    actionOf: (draft: ActionInput) => Action,
    traceId = traceIdFrom(),
  ): Promise<Result> {
    const state = await this.roster.findLatest(employee);
    checkRunning(state);
    this.count(caller);

    const requestId = randomUUID();
    const secrets = this.secrets.of(state.config);
    const now = this.clock.now();
    const action = actionOf({
      state,
      requestId,
      now,
      secrets,
      mask: (text) => storable(text, secrets),
    });
    const origin = originOfCaller(caller);
    const emit = following(
      { id: null, employee, traceId, origin },
      { now, newId: () => requestId },
    );
    const request = emit('request.submitted', { actions: [action] });
    return resultOf(request, await this.appendAndFollow(request));
  }

  private count(caller: Caller): void {
    if (caller.kind === 'operator' || !limitedTo(caller)) return;
    const key = `${caller.employee} ${caller.person}`;
    const waitMs = this.rateLimit.take(key, this.clock.now());
    if (waitMs === undefined) return;
    throw new Problem(429, `A person may make ${REQUESTS_PER_MINUTE} requests a minute`, {
      'retry-after': String(Math.ceil(waitMs / 1000)),
    });
  }

  /** What follows from the request, up to the commit with its verdict if that comes in time. */
  private async appendAndFollow(request: Request): Promise<LogEvent[]> {
    const view = this.replica.viewOf(request.employee);
    const trace: LogEvent[] = [];
    // By cause, since other requests may share its trace id.
    const causes = new Set<string | null>([request.id]);
    const unsubscribe = view.onFold((_changed, events) => {
      for (const event of events) {
        if (!causes.has(event.causeId)) continue;
        causes.add(event.id);
        trace.push(event);
      }
    });
    try {
      await this.appender.append(request).catch((err: unknown) => {
        this.logger.warn({ err, traceId: request.traceId }, 'cannot take a request');
        throw logUnavailable(err);
      });
      const isJudged = () => verdictOn(request, trace) !== undefined;
      await view.until(isJudged, AbortSignal.timeout(VERDICT_TIMEOUT_MS)).catch(() => undefined);
      return trace;
    } finally {
      unsubscribe();
    }
  }
}

function verdictOn(request: Request, trace: LogEvent[]) {
  const decision = trace.find(
    ({ type, data }) => type === 'decision.made' && data.inputs.includes(request.id),
  );
  return trace
    .filter((event) => event.type === 'verdict.reached')
    .find(({ data }) => data.decisionId === decision?.id)?.data;
}

function resultOf(request: Request, trace: LogEvent[]): Result {
  const requestId = request.id;
  const verdict = verdictOn(request, trace);
  if (!verdict) return { outcome: 'undecided', requestId };

  const { outcome, rule, policyVersion } = verdict;
  if (outcome === 'refused') throw new Refusal(requestId, verdict);
  const asked = trace
    .filter((event) => event.type === 'approval.requested')
    .find(({ data }) => data.subject.kind !== 'task');
  const approval = asked && { id: asked.id, code: asked.data.code };
  return { outcome, requestId, rule, policyVersion, approval };
}
