import { Module } from '@nestjs/common';
import type { Readers } from '@onduty/kernel';

export const READERS = Symbol('READERS');

/** All that look-ups read from outside the state. */
@Module({
  providers: [{ provide: READERS, useFactory: (): Readers => ({}) }],
  exports: [READERS],
})
export class ReadersModule {}
