import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { requiredSetting, type Settings } from '@onduty/config';
import { Roster } from '@onduty/intake';
import type { JetStreamLog } from '@onduty/log';
import {
  Reader,
  UnavailableError,
  type Listing,
  type Page,
  type PageRequest,
  type Query,
} from '@onduty/projections';
import { LOG, Problem, SETTINGS } from '@onduty/service';
import type { z } from 'zod';
import { decodeCursor, encodeCursor, type List, type Paging } from './paging.js';

/** Runs queries on the projections, and says in HTTP's terms why one cannot be run. */
@Injectable()
export class Reads implements OnApplicationShutdown {
  private readonly reader: Reader;
  private readonly incarnation: string;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOG) log: JetStreamLog,
    private readonly roster: Roster,
  ) {
    this.reader = new Reader(requiredSetting(settings, 'ONDUTY_DATABASE_URL'), log);
    this.incarnation = log.incarnation;
  }

  async about<Result>(employee: string, query: Query<Result>): Promise<Result> {
    await this.roster.find(employee);
    return this.reader.about(employee, query).catch(refuse);
  }

  /** Reads the page that a request asks for. An item has only the columns that its schema names. */
  list<Row, Item>(
    employee: string,
    paging: Paging,
    item: z.ZodType<Item>,
    listing: Listing<Row>,
    complete: (row: Row) => unknown = (row) => row,
  ): Promise<List<Item>> {
    const read = (page: PageRequest) => this.about(employee, listing(employee, page));
    return this.page(paging, read, (row) => item.parse(complete(row)));
  }

  listAcrossEmployees<Item>(
    paging: Paging,
    item: z.ZodType<Item>,
    query: (page: PageRequest) => Query<Page<Item>>,
  ): Promise<List<Item>> {
    const read = (page: PageRequest) => this.reader.aboutEveryone(query(page)).catch(refuse);
    return this.page(paging, read, (row) => item.parse(row));
  }

  onApplicationShutdown(): void {
    this.reader.close();
  }

  private async page<Row, Item>(
    { limit, cursor }: Paging,
    read: (page: PageRequest) => Promise<Page<Row>>,
    itemOf: (row: Row) => Item,
  ): Promise<List<Item>> {
    const after = cursor ? decodeCursor(this.incarnation, cursor) : undefined;
    const { rows, next } = await read({ limit, after });
    return { items: rows.map(itemOf), next: next ? encodeCursor(this.incarnation, next) : null };
  }
}

function refuse(error: unknown): never {
  if (!(error instanceof UnavailableError)) throw error;
  throw new Problem(503, error.message, { 'retry-after': '1' });
}
