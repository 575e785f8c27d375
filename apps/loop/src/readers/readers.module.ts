import { Module } from '@nestjs/common';
import type { Readers } from '@onduty/kernel';
import type { Clock } from '@onduty/runtime';
import { CLOCK, LOGGER, WorkModule } from '@onduty/service';
import { WorkQueue } from '@onduty/work';
import type { Logger } from 'pino';
import { AttachmentReader } from './attachment.js';
import { linkReader } from './link.js';
import { toolReader } from './tool.js';

export const READERS = Symbol('READERS');

/** All that look-ups read from outside the state. */
@Module({
  imports: [WorkModule],
  providers: [
    AttachmentReader,
    {
      provide: READERS,
      inject: [CLOCK, LOGGER, WorkQueue, AttachmentReader],
      useFactory: (
        clock: Clock,
        logger: Logger,
        queue: WorkQueue,
        attachments: AttachmentReader,
      ): Readers => ({
        attachment: attachments.read,
        link: linkReader(clock),
        tool: toolReader({ queue, clock, logger }),
      }),
    },
  ],
  exports: [READERS],
})
export class ReadersModule {}
