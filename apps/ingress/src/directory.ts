import { Inject, Injectable } from '@nestjs/common';
import type { Account } from '@onduty/channels';
import type { Inbound } from '@onduty/conversations';
import { Intake, traceIdFrom } from '@onduty/intake';
import { HOUR_MS, isHired, reasonOf, startChain, type Employee } from '@onduty/kernel';
import { needsProfile, userKey } from '@onduty/people';
import { Replica, tickOf, type Clock } from '@onduty/runtime';
import { storable } from '@onduty/secrets';
import { CLOCK, LOGGER } from '@onduty/service';
import { clip } from '@onduty/text';
import { canonicalZone } from '@onduty/time';
import type { Logger } from 'pino';

const LOOK_UPS_AT_ONCE = 20;

/** Fills in names and managers from a platform's directory, after the message that prompts it. */
@Injectable()
export class Directory {
  /** When each user was last asked about, so that a directory that says nothing is left in peace. */
  private readonly askedAt = new Map<string, number>();

  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly replica: Replica,
    private readonly intake: Intake,
  ) {}

  /** Nothing waits for it. Listed people are looked up too, since they may never write. */
  lookUp(employeeId: string, channel: string, account: Account, items: Inbound[]): void {
    const state = this.replica.employee(employeeId);
    if (!account.profile || !state || !isHired(state)) return;

    const callers = items.flatMap((item) =>
      item.kind === 'message' && !item.sender.bot && (item.mentioned || !item.place.group)
        ? item.sender.id
        : [],
    );
    if (callers.length === 0) return;
    const listed = Object.values(state.config.people).flatMap(
      ({ channels }) => channels[channel] ?? [],
    );
    const due = [...new Set([...callers, ...listed])].filter((userId) =>
      this.isDue(state, channel, userId),
    );

    this.fetch(employeeId, channel, account, due.slice(0, LOOK_UPS_AT_ONCE)).catch(
      (error: unknown) => {
        this.logger.warn(
          { employee: employeeId, channel, reason: reasonOf(error) },
          'cannot read the directory',
        );
      },
    );
  }

  private isDue(state: Employee, channel: string, userId: string): boolean {
    const now = this.clock.now();
    const askedAt = this.askedAt.get(`${state.id} ${userKey({ channel, userId })}`) ?? 0;
    return needsProfile(state, channel, userId, now) && now - askedAt > HOUR_MS;
  }

  private async fetch(
    employee: string,
    channel: string,
    account: Account,
    userIds: string[],
  ): Promise<void> {
    const { clock } = this;
    for (const userId of userIds)
      this.askedAt.set(`${employee} ${userKey({ channel, userId })}`, clock.now());

    for (const userId of userIds) {
      const profile = await account.profile?.(userId);
      if (!profile) continue;

      const emit = startChain(employee, { kind: 'outside' }, traceIdFrom(), tickOf(clock));
      const found = emit('profile.found', {
        channel,
        userId,
        name: profile.name ? storable(clip(profile.name, 100), []) : undefined,
        timezone: profile.timezone ? canonicalZone(profile.timezone) : undefined,
        managerId: profile.managerId || undefined,
      });
      await this.intake.append(found);
    }
  }
}
