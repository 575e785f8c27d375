import { Inject, Injectable } from '@nestjs/common';
import { Accounts, OUTSIDE_HOOKS, type Hook, type HookRequest } from '@onduty/channels';
import { expandReferences } from '@onduty/config';
import { eventIdentity, isRedelivery } from '@onduty/conversations';
import { newsOf } from '@onduty/employee';
import { checkRunning, Intake, PlatformIntake, Roster, traceIdFrom } from '@onduty/intake';
import {
  entryOf,
  reasonOf,
  startChain,
  toInstant,
  type Employee,
  type EventHook,
} from '@onduty/kernel';
import { tickOf, type Clock } from '@onduty/runtime';
import { CLOCK, ENV, KnownSecrets, LOGGER, Problem } from '@onduty/service';
import type { Logger } from 'pino';
import { Directory } from './directory.js';

/** While the employee is paused, or its model is slow. */
const MAX_WAITING_NEWS = 5000;

type Reply = Extract<Hook, { verdict: 'authentic' }>['reply'];

/** What platforms and other systems post to us. Nothing is acknowledged before it is in the log. */
@Injectable()
export class Hooks {
  constructor(
    @Inject(ENV) private readonly env: NodeJS.ProcessEnv,
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly secrets: KnownSecrets,
    private readonly roster: Roster,
    private readonly accounts: Accounts,
    private readonly platformIntake: PlatformIntake,
    private readonly intake: Intake,
    private readonly directory: Directory,
  ) {}

  async receive(employeeId: string, name: string, request: HookRequest): Promise<Reply> {
    const employee = await this.roster.find(employeeId);
    const hook = entryOf(employee.config.events, name);
    if (hook) return this.receiveEvents(employee, name, hook, request);

    if (entryOf(employee.config.accounts, name)?.mode !== 'webhook') {
      throw new Problem(404, `"${employeeId}" takes no webhooks from "${name}"`);
    }
    const account = await this.accounts
      .account(employeeId, employee.config, name)
      .catch((error: unknown) => {
        throw this.unusable(employee, name, error);
      });
    const { items, reply } = this.authentic(employee, name, await account.receive(request));
    await this.platformIntake.take(employeeId, name, items, account);
    this.directory.lookUp(employeeId, name, account, items);
    return reply;
  }

  private async receiveEvents(
    employee: Employee,
    name: string,
    { secret, rules }: EventHook,
    request: HookRequest,
  ): Promise<Reply> {
    const { clock, env } = this;
    let key: string;
    try {
      key = expandReferences(secret, env);
    } catch (error) {
      throw this.unusable(employee, name, error);
    }
    const receive = entryOf(OUTSIDE_HOOKS, name);
    if (!receive) throw new Problem(404, `There is no kind of event "${name}"`);
    const { items, reply } = this.authentic(employee, name, receive(request, key, clock.now()));
    checkRunning(employee);

    for (const item of items) {
      const externalId = `${name} ${item.id}`;
      const news = newsOf(employee, rules, item, this.secrets.of(employee.config));
      const at = toInstant(clock.now());
      if (!news || isRedelivery(employee.inbox, eventIdentity(externalId), at)) continue;
      if (employee.inbox.news.size >= MAX_WAITING_NEWS) {
        throw new Problem(429, `${MAX_WAITING_NEWS} events are waiting already`, {
          'retry-after': '180',
        });
      }

      const traceId = traceIdFrom(request.headers.traceparent?.toString());
      const emit = startChain(employee.id, { kind: 'outside' }, traceId, tickOf(clock));
      await this.intake.append(emit('event.received', { ...news, externalId }));
    }
    return reply;
  }

  private authentic<Item>({ id }: Employee, channel: string, hook: Hook<Item>) {
    if (hook.verdict === 'authentic') return hook;

    this.logger.warn({ employee: id, channel, reason: hook.reason }, `a ${hook.verdict} webhook`);
    throw hook.verdict === 'forged'
      ? new Problem(401, 'The signature is missing or wrong')
      : new Problem(400, hook.reason);
  }

  /** The caller is not known yet, so only the service's log has the cause. */
  private unusable({ id }: Employee, channel: string, error: unknown): Problem {
    this.logger.error(
      { employee: id, channel, reason: reasonOf(error) },
      'cannot verify a webhook',
    );
    return new Problem(503, 'This webhook is not set up; the service log has the cause');
  }
}
