import { Module } from '@nestjs/common';
import type { Readers } from '@onduty/kernel';
import type { Clock } from '@onduty/runtime';
import { CLOCK, LOGGER, Projections, ProjectionsModule, WorkModule } from '@onduty/service';
import { WorkQueue } from '@onduty/work';
import type { Logger } from 'pino';
import { AttachmentReader } from './attachment.js';
import { historyReaders } from './history.js';
import { linkReader } from './link.js';
import { toolReader } from './tool.js';

export const READERS = Symbol('READERS');

/** All that look-ups read from outside the state. */
@Module({
  imports: [ProjectionsModule, WorkModule],
  providers: [
    AttachmentReader,
    {
      provide: READERS,
      inject: [CLOCK, LOGGER, WorkQueue, AttachmentReader, Projections],
      useFactory: (
        clock: Clock,
        logger: Logger,
        queue: WorkQueue,
        attachments: AttachmentReader,
        projections: Projections,
      ): Readers => ({
        attachment: attachments.read,
        ...historyReaders(projections, logger),
        link: linkReader(clock),
        tool: toolReader({ queue, clock, logger }),
      }),
    },
  ],
  exports: [READERS],
})
export class ReadersModule {}
