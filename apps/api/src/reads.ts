import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { requiredSetting } from '@onduty/config';
import { Roster } from '@onduty/intake';
import {
  Reader,
  UnavailableError,
  type Page,
  type PageRequest,
  type Query,
} from '@onduty/projections';
import { PLATFORM, Problem, type Platform } from '@onduty/service';
import type { z } from 'zod';
import { decodeCursor, encodeCursor, type List, type Paging } from './paging.js';

/** Runs queries on the projections, and says in HTTP's terms why one cannot be run. */
@Injectable()
export class Reads implements OnApplicationShutdown {
  private readonly reader: Reader;
  private readonly incarnation: string;

  constructor(
    @Inject(PLATFORM) { settings, log }: Platform,
    private readonly roster: Roster,
  ) {
    this.reader = new Reader(requiredSetting(settings, 'ONDUTY_DATABASE_URL'), log);
    this.incarnation = log.incarnation;
  }

  async about<Result>(employee: string, query: Query<Result>): Promise<Result> {
    await this.roster.find(employee);
    return this.reader.about(employee, query).catch(refuse);
  }

  aboutEveryone<Result>(query: Query<Result>): Promise<Result> {
    return this.reader.aboutEveryone(query).catch(refuse);
  }

  /** Reads the page that a request asks for. An item has only the columns that its schema names. */
  async list<Row extends Item, Item>(
    { limit, cursor }: Paging,
    item: z.ZodType<Item>,
    read: (page: PageRequest) => Promise<Page<Row>>,
  ): Promise<List<Item>> {
    const after = cursor ? decodeCursor(this.incarnation, cursor) : undefined;
    const { rows, next } = await read({ limit, after });
    return {
      items: rows.map((row) => item.parse(row)),
      next: next ? encodeCursor(this.incarnation, next) : null,
    };
  }

  onApplicationShutdown(): void {
    this.reader.close();
  }
}

function refuse(error: unknown): never {
  if (!(error instanceof UnavailableError)) throw error;
  throw new Problem(503, error.message, { 'retry-after': '1' });
}
