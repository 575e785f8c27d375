import { Inject, Injectable, Module, type OnApplicationShutdown } from '@nestjs/common';
import type { Settings } from '@onduty/config';
import type { Log } from '@onduty/log';
import { Reader, UnavailableError, type Query } from '@onduty/projections';
import { LOG, SETTINGS } from './tokens.js';

/** Postgres, for a service that goes on without it. It connects at its first read. */
@Injectable()
export class Projections implements OnApplicationShutdown {
  private readonly reader: Reader | undefined;

  constructor(@Inject(SETTINGS) { ONDUTY_DATABASE_URL: url }: Settings, @Inject(LOG) log: Log) {
    this.reader = url === undefined ? undefined : new Reader(url, log);
  }

  /** Rejects with an `UnavailableError`. */
  async about<Result>(employee: string, query: Query<Result>): Promise<Result> {
    if (!this.reader) throw new UnavailableError('ONDUTY_DATABASE_URL is not set for this service');
    return this.reader.about(employee, query);
  }

  onApplicationShutdown(): void {
    this.reader?.close();
  }
}

@Module({ providers: [Projections], exports: [Projections] })
export class ProjectionsModule {}
