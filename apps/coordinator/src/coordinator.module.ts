import { Inject, Module } from '@nestjs/common';
import { coordinatorProcessor } from '@onduty/employee';
import type { Log } from '@onduty/log';
import { Journal, keepSnapshots, Replica, type Clock, type Snapshots } from '@onduty/runtime';
import {
  CLOCK,
  LOG,
  LOGGER,
  Peers,
  ReplicaModule,
  ShardRunner,
  SNAPSHOTS,
  SnapshotUpgrades,
} from '@onduty/service';
import { Delegate, Inquiry } from '@onduty/tasks';
import type { Logger } from 'pino';
import { answerInquiry, DelegationRelay } from './delegation-relay.js';

const INQUIRY_MS = 3000;

@Module({ imports: [ReplicaModule] })
export class CoordinatorModule {
  constructor(
    @Inject(CLOCK) clock: Clock,
    @Inject(LOG) log: Log,
    @Inject(LOGGER) logger: Logger,
    @Inject(SNAPSHOTS) snapshots: Snapshots,
    journal: Journal,
    shards: ShardRunner,
    replica: Replica,
    peers: Peers,
    upgrades: SnapshotUpgrades,
  ) {
    const inquire = peers.route(
      { name: 'inquiry', request: Inquiry, answer: Delegate.nullable(), withinMs: INQUIRY_MS },
      (inquiry) => answerInquiry(replica, inquiry, AbortSignal.timeout(INQUIRY_MS)),
    );
    const { writer } = coordinatorProcessor;
    shards.addProcessor(coordinatorProcessor, replica);
    shards.addJob(writer, replica, ({ shard }, lease) =>
      new DelegationRelay(replica, shard, { log, journal, clock, logger, inquire }).serve(lease),
    );
    shards.addBackgroundJob(writer, replica, (view, lease) =>
      keepSnapshots(view, snapshots, lease, logger),
    );
    shards.addBackgroundJob(writer, replica, ({ shard }, lease) => upgrades.sweep(shard, lease));
  }
}
