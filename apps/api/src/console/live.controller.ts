import { isDeepStrictEqual } from 'node:util';
import { Inject, Sse, type MessageEvent, type OnModuleDestroy } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { listenForEdits, relayLocally } from '@onduty/channels';
import { concernOf, isAnsweringLocally } from '@onduty/employee';
import { INSTALLATION } from '@onduty/incidents';
import { Intake, logUnavailable, Roster } from '@onduty/intake';
import { conversationKey, toInstant, type Employee, type LogEvent } from '@onduty/kernel';
import { Broker } from '@onduty/log';
import { holderOf, limitedTo, type Caller } from '@onduty/people';
import { Replica, type Clock } from '@onduty/runtime';
import { CLOCK, LOGGER, Problem } from '@onduty/service';
import type { Logger } from 'pino';
import * as rx from 'rxjs';
import { Context, type RequestContext } from '../context.js';
import { EmployeeController } from '../routes.js';
import { screenOf, type Line } from './chat.controller.js';
import { FolderErrors } from './folder-errors.js';
import { administers, type Person } from './passes.js';

/** However busy the employee is, a page reads again no more often than this. */
const CHANGE_GAP_MS = 750;
const HEARTBEAT_MS = 15_000;
const STREAMS_PER_CALLER = 20;

const reconfigures = ({ type }: LogEvent) => type === 'policy.changed' || type === 'config.adopted';
const signal = (type: string): MessageEvent => ({ type, data: '{}' });
const line = (data: Line): MessageEvent => ({ type: 'line', data });

/**
 * Only the caller's own chat travels here. Of the rest the page hears that something changed, and
 * reads it through the guarded routes, which wait for Postgres to catch up.
 */
@EmployeeController('console')
export class LiveController implements OnModuleDestroy {
  private readonly closing = new rx.ReplaySubject<void>();
  private readonly streams = new Map<string, number>();

  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly broker: Broker,
    private readonly replica: Replica,
    private readonly roster: Roster,
    private readonly intake: Intake,
    private readonly folderErrors: FolderErrors,
  ) {}

  @Sse('live')
  @ApiOperation({ summary: 'Server-sent events: `ready`, `changed`, `line`, `typing` and `alive`' })
  @ApiResponse({ status: 200, content: { 'text/event-stream': { schema: { type: 'string' } } } })
  async live(
    @Context() { employee, caller }: RequestContext,
  ): Promise<rx.Observable<MessageEvent>> {
    const state = await this.roster.find(employee);
    const key = JSON.stringify([employee, caller.kind === 'person' ? caller.person : null]);
    if ((this.streams.get(key) ?? 0) >= STREAMS_PER_CALLER) {
      throw new Problem(429, `A person may have ${STREAMS_PER_CALLER} pages open`);
    }

    const sources = [
      this.changes(state, caller),
      rx.interval(HEARTBEAT_MS).pipe(rx.map(() => signal('alive'))),
      caller.kind === 'person' ? this.conversation(state, caller) : rx.of(signal('ready')),
    ];
    const ended = rx.merge(this.closing, this.lossOfRights(state, caller));
    return rx
      .merge(...sources)
      .pipe(
        rx.takeUntil(ended),
        rx.tap({ subscribe: () => this.count(key, 1), finalize: () => this.count(key, -1) }),
      );
  }

  /** The server would otherwise wait for its streams for ever. */
  onModuleDestroy(): void {
    this.closing.next();
  }

  private count(key: string, change: number): void {
    this.streams.set(key, (this.streams.get(key) ?? 0) + change);
  }

  private eventsOf(employee: string): rx.Observable<LogEvent> {
    return new rx.Observable<LogEvent[]>((folds) =>
      this.replica.viewOf(employee).onFold((_changed, events) => folds.next(events)),
    ).pipe(
      rx.mergeAll(),
      rx.filter((event) => event.employee === employee),
    );
  }

  private changes(state: Employee, caller: Caller) {
    const identities = limitedTo(caller);
    const concerns = identities
      ? this.concernsOf(state, identities)
      : ({ type }: LogEvent) => type !== 'presence.reported';
    const installation = administers(caller) ? this.eventsOf(INSTALLATION) : rx.EMPTY;
    const folder = this.folderErrors.changes.pipe(
      rx.filter((id) => id === state.id && !identities),
    );
    return rx.merge(this.eventsOf(state.id).pipe(rx.filter(concerns)), installation, folder).pipe(
      rx.throttleTime(CHANGE_GAP_MS, undefined, { trailing: true }),
      rx.map(() => signal('changed')),
    );
  }

  /** A new configuration may show them other things. */
  private concernsOf(state: Employee, identities: string[]): (event: LogEvent) => boolean {
    let concerns = concernOf(state, identities, this.clock.now());
    return (event) => {
      if (!reconfigures(event)) return concerns(event);
      concerns = concernOf(state, identities, this.clock.now());
      return true;
    };
  }

  /**
   * The page then connects again, and the guard says who it is now, if anyone. No other change ends
   * the stream, since a message that came in the gap would go to their phone.
   */
  private lossOfRights(state: Employee, caller: Caller) {
    if (caller.kind === 'operator') return rx.NEVER;
    const changes = this.eventsOf(state.id).pipe(
      rx.filter(reconfigures),
      rx.filter(() => !isDeepStrictEqual(holderOf(state, caller.key), caller)),
    );
    const { digest, expiresAt = Infinity } = caller.key;
    const isOver = () =>
      !state.people.tokens.has(digest) ||
      this.clock.now() >= expiresAt ||
      state.halted !== undefined;
    const revocations = rx
      .merge(this.eventsOf(state.id), rx.interval(HEARTBEAT_MS))
      .pipe(rx.filter(isOver));
    return rx.merge(changes, revocations);
  }

  private conversation(state: Employee, caller: Person): rx.Observable<MessageEvent> {
    const written = this.eventsOf(state.id).pipe(
      rx.filter((event) => event.type === 'message.received'),
      rx.filter(({ data: { address } }) => address.channel === 'local'),
      rx.filter(({ data: { address } }) => address.conversation === caller.person),
      rx.map(({ at, data: { externalId: id, text, attachments } }) => {
        const files = attachments?.map(({ name, kind }) => name ?? kind);
        return line({ id, from: 'person', text, files, at });
      }),
    );
    // A token that only reads could not confirm what it was shown.
    const deliveries =
      caller.scope === 'act' ? this.deliveries(state, caller) : rx.of(signal('ready'));
    const typing = this.eventsOf(state.id).pipe(
      rx.startWith(undefined),
      rx.map(() => isAnsweringLocally(state, caller.person)),
      rx.distinctUntilChanged(),
      rx.map((isTyping): MessageEvent => ({ type: 'typing', data: { isTyping } })),
    );
    return rx.merge(written, deliveries, typing);
  }

  private deliveries(state: Employee, caller: Person): rx.Observable<MessageEvent> {
    const { broker, clock, logger } = this;
    return new rx.Observable((page) => {
      const listen = async () => {
        const stop = await relayLocally(broker.connection, screenOf(caller), (message) => {
          page.next(line({ ...message, from: 'employee', at: toInstant(clock.now()) }));
        });
        page.add(stop);
        page.add(
          listenForEdits(broker.connection, screenOf(caller), (data) =>
            page.next({ type: 'edit', data }),
          ),
        );
        page.next(signal('ready'));
        await this.hastenWaiting(state, caller.person);
      };
      listen().catch((err: unknown) => {
        logger.warn({ err, employee: state.id }, 'cannot open a conversation');
        page.error(logUnavailable());
      });
    });
  }

  /** Only when something waits, so that looking at an idle employee writes nothing. */
  private async hastenWaiting({ id, outbox }: Employee, person: string): Promise<void> {
    const address = { channel: 'local', conversation: person, group: false };
    if (outbox.lanes.get(conversationKey(address))?.active) {
      await this.intake.open(id, address, person);
    }
  }
}
