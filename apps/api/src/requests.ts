import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { requestUnder, type KeyedRequest } from '@onduty/employee';
import { checkRunning, logUnavailable, Roster, traceIdFrom } from '@onduty/intake';
import { following, type Action, type Employee, type EventOf, type LogEvent } from '@onduty/kernel';
import { limitedTo, type Caller } from '@onduty/people';
import { Appender, Replica, type Clock } from '@onduty/runtime';
import { storable } from '@onduty/secrets';
import { CLOCK, KnownSecrets, LOGGER, Problem, RateLimit } from '@onduty/service';
import type { Logger } from 'pino';
import { z } from 'zod';
import { originOfCaller, type RequestContext } from './context.js';
import { idMadeBy, type Idempotency } from './idempotency.js';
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
  /** For the thing that the action makes, such as a memory. */
  newId: string;
  now: number;
  secrets: readonly string[];
  /** Every free text must pass through this on its way to the log. */
  mask: (text: string) => string;
}

/** Of a repeat, everything is the first request's. */
export interface Submission extends Pick<ActionInput, 'newId' | 'now'> {
  result: Result;
  traceId: string;
  isRepeat: boolean;
}

type Request = EventOf<'request.submitted'>;
type ActionMaker = (draft: ActionInput) => Action;

/** A request, with as much as has come of it. */
type Progress = Omit<KeyedRequest, 'fingerprint'>;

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

  async submit(context: RequestContext, actionOf: ActionMaker, traceId?: string): Promise<Result> {
    return (await this.create(context, actionOf, traceId)).result;
  }

  /** As `submit`, for a route whose answer names what was made. */
  async create(
    context: RequestContext,
    actionOf: ActionMaker,
    traceId = traceIdFrom(),
  ): Promise<Submission> {
    const { employee, caller, idempotency } = context;
    const state = await this.roster.findLatest(employee);
    checkRunning(state);
    this.count(caller);

    const requestId = randomUUID();
    const now = this.clock.now();
    const requestOf = (): Request => {
      const secrets = this.secrets.of(state.config);
      const mask = (text: string) => storable(text, secrets);
      const action = actionOf({ state, requestId, newId: idMadeBy(requestId), now, secrets, mask });
      const cause = { id: null, employee, traceId, origin: originOfCaller(caller) };
      const emit = following(cause, { now, newId: () => requestId });
      return emit('request.submitted', { actions: [action], idempotency });
    };
    const first = idempotency
      ? await this.appendOnce(employee, idempotency, now, requestOf)
      : await this.appendAndFollow(requestOf());
    return {
      result: resultOf(first, context),
      newId: idMadeBy(first.requestId),
      now: first.at,
      traceId: first.traceId,
      isRepeat: first.requestId !== requestId,
    };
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

  private async append(request: Request): Promise<void> {
    await this.appender.append(request).catch((err: unknown) => {
      this.logger.warn({ err, traceId: request.traceId }, 'cannot take a request');
      throw logUnavailable(err);
    });
  }

  private async waitUntil(employee: string, isJudged: () => boolean): Promise<void> {
    await this.replica
      .viewOf(employee)
      .until(isJudged, AbortSignal.timeout(VERDICT_TIMEOUT_MS))
      .catch(() => undefined);
  }

  /** The state says which request with the key came first, since another replica may have one too. */
  private async appendOnce(
    employee: string,
    { key, fingerprint }: Idempotency,
    now: number,
    requestOf: () => Request,
  ): Promise<Progress> {
    const findFirst = () => {
      const state = this.replica.employee(employee);
      return state && requestUnder(state, key, now);
    };
    if (!findFirst()) await this.append(requestOf());
    await this.waitUntil(employee, () => findFirst()?.verdict !== undefined);

    const first = findFirst();
    if (!first) throw logUnavailable();
    if (first.fingerprint !== fingerprint) {
      throw new Problem(422, 'Idempotency-Key: it was used for another request. Send a new key');
    }
    return first;
  }

  /** Follows the request up to the commit with its verdict, if that comes in time. */
  private async appendAndFollow(request: Request): Promise<Progress> {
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
      await this.append(request);
      await this.waitUntil(request.employee, () => verdictOn(request, trace) !== undefined);
      return progressOf(request, trace);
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

function progressOf(request: Request, trace: LogEvent[]): Progress {
  const asked = trace
    .filter((event) => event.type === 'approval.requested')
    .find(({ data }) => data.subject.kind !== 'task');
  return {
    requestId: request.id,
    traceId: request.traceId,
    at: Date.parse(request.at),
    verdict: verdictOn(request, trace),
    approval: asked && { id: asked.id, code: asked.data.code },
  };
}

function resultOf(
  { requestId, verdict, approval }: Progress,
  { language }: RequestContext,
): Result {
  if (!verdict) return { outcome: 'undecided', requestId };
  const { outcome, rule, policyVersion } = verdict;
  if (outcome === 'refused') throw new Refusal(requestId, verdict, language);
  return { outcome, requestId, rule, policyVersion, approval };
}
