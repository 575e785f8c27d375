import { Inject, Injectable } from '@nestjs/common';
import { Accounts, sendsOverConnection, serveRelay } from '@onduty/channels';
import type { Delivery } from '@onduty/delivery';
import { PlatformIntake } from '@onduty/intake';
import { isHired, isStoodDown, reasonOf, type EmployeeState } from '@onduty/kernel';
import { Broker } from '@onduty/log';
import {
  pause,
  Replica,
  untilEnding,
  type Clock,
  type ShardLease,
  type ShardView,
} from '@onduty/runtime';
import { CLOCK, LOGGER, ShardRunner } from '@onduty/service';
import type { Logger } from 'pino';
import { Gauge, Registry } from 'prom-client';
import { Directory } from './directory.js';

const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 60_000;
/** A connection that ends sooner than this was no success, even if it opened. */
const STEADY_MS = 10_000;

interface Held {
  settings: string;
  stop: AbortController;
  ended: Promise<void>;
}

/** Holds one connection for each account that has no webhook, under the lease on its shard. */
@Injectable()
export class Connections {
  private readonly up: Gauge;

  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    metrics: Registry,
    private readonly broker: Broker,
    replica: Replica,
    private readonly accounts: Accounts,
    private readonly intake: PlatformIntake,
    private readonly directory: Directory,
    shards: ShardRunner,
  ) {
    this.up = new Gauge({
      name: 'onduty_connection_up',
      help: 'Whether a connection to a chat platform that this replica should hold is open',
      labelNames: ['employee', 'channel'],
      registers: [metrics],
    });
    shards.addJob('connections', replica, (view, lease) => this.serve(view, lease));
  }

  private async serve(view: ShardView, lease: ShardLease): Promise<void> {
    const held = new Map<string, Map<string, Held>>();
    const review = (state: EmployeeState) => {
      const own = held.get(state.id) ?? new Map<string, Held>();
      held.set(state.id, own);
      this.adjust(state, own);
    };

    for (const state of view.state.employees.values()) review(state);
    const unsubscribe = view.onFold((changed, events) => {
      const matters = events.some(
        ({ type }) => type === 'config.adopted' || type.startsWith('employee.'),
      );
      if (matters) changed.forEach(review);
    });

    await untilEnding(lease);
    unsubscribe();
    const all = [...held.values()].flatMap((own) => [...own.values()]);
    for (const { stop } of all) stop.abort();
    await Promise.all(all.map(({ ended }) => ended));
  }

  private adjust(state: EmployeeState, own: Map<string, Held>): void {
    const accounts =
      isHired(state) && !isStoodDown(state) ? Object.entries(state.config.accounts) : [];
    const wanted = new Map(
      accounts
        .filter(([, { mode }]) => mode === 'connection')
        .map(([channel, account]) => [channel, JSON.stringify(account)]),
    );

    for (const channel of new Set([...own.keys(), ...wanted.keys()])) {
      const [earlier, settings] = [own.get(channel), wanted.get(channel)];
      if (earlier?.settings === settings) continue;
      earlier?.stop.abort();
      own.delete(channel);
      if (settings === undefined) continue;

      const stop = new AbortController();
      const ended = Promise.resolve(earlier?.ended).then(() =>
        this.keep(state, channel, stop.signal),
      );
      own.set(channel, { settings, stop, ended });
    }
  }

  private async keep(state: EmployeeState, channel: string, signal: AbortSignal): Promise<void> {
    const { clock, logger } = this;
    const where = { employee: state.id, channel };

    let isOpen = false;
    const setOpen = (open: boolean) => {
      isOpen = open;
      this.up.set(where, Number(open));
    };
    const stopRelay = this.relay(state, channel, () => isOpen);

    for (let failures = 0; !signal.aborted;) {
      const startedAt = clock.now();
      setOpen(false);
      await this.connect(state, channel, signal, () => setOpen(true)).catch((error: unknown) => {
        logger.warn(
          { ...where, reason: reasonOf(error) },
          'the connection to the platform is down',
        );
      });
      setOpen(false);

      // At once after a steady one, since some platforms drop what is said in between.
      failures = clock.now() - startedAt >= STEADY_MS ? 0 : failures + 1;
      if (failures > 0)
        await pause(
          clock,
          Math.min(FIRST_BACKOFF_MS * 2 ** (failures - 1), MAX_BACKOFF_MS),
          signal,
        );
    }
    stopRelay?.();
    this.up.remove(where);
  }

  /** Sends for the outbox, where the connection is the only way out. */
  private relay(state: EmployeeState, channel: string, isOpen: () => boolean) {
    if (!isHired(state) || !sendsOverConnection(state.config, channel)) return undefined;
    const send = (delivery: Delivery) =>
      this.accounts.account(state.id, state.config, channel).then(
        (account) => account.send(delivery),
        (error: unknown) => ({ outcome: 'not_sent', reason: reasonOf(error) }) as const,
      );
    const where = { employee: state.id, channel };
    return serveRelay(this.broker.connection, where, { send, isOpen });
  }

  private async connect(
    state: EmployeeState,
    channel: string,
    signal: AbortSignal,
    opened: () => void,
  ): Promise<void> {
    if (!isHired(state)) return;
    const where = { employee: state.id, channel };
    const account = await this.accounts.account(state.id, state.config, channel);
    await account.connect?.({
      signal,
      opened: () => {
        opened();
        this.logger.info(where, 'connected to the platform');
      },
      take: async (items) => {
        await this.intake.take(state.id, channel, items, account);
        this.directory.lookUp(state.id, channel, account, items);
      },
    });
  }
}
