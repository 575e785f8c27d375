import { randomUUID } from 'node:crypto';
import { Body, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { instant, MemoryKind } from '@onduty/events';
import { Calling, limitedTo, type Caller } from '@onduty/intake';
import { listMemories, MEMORY_STATUSES } from '@onduty/projections';
import { z } from 'zod';
import { personId, words } from '../fields.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Requests, Result } from '../requests.js';
import { Acts, Answers, V1Controller } from '../routes.js';

const Memory = z
  .object({
    id: z.string(),
    code: z.string().describe('What people call it in chat'),
    kind: MemoryKind,
    text: z.string(),
    person: personId,
    private: z.boolean().describe("It enters only that person's direct turns"),
    status: z.enum(MEMORY_STATUSES),
    replacedBy: z.string().nullable(),
    sourceEventId: z.string().describe('The event that it was learned from'),
    createdAt: instant,
    retiredAt: instant.nullable(),
  })
  .meta({ id: 'Memory' });
type Memory = z.infer<typeof Memory>;

const Filter = Paging.extend({
  status: z.enum(MEMORY_STATUSES).default('active'),
  kind: MemoryKind.optional(),
});
type Filter = z.infer<typeof Filter>;

const Wording = z.strictObject({ text: words });
type Wording = z.infer<typeof Wording>;

const Saved = Result.extend({ id: z.string().describe('Of the new memory') }).meta({
  id: 'SavedMemory',
});
type Saved = z.infer<typeof Saved>;

@V1Controller('employees/:employee/memories')
export class MemoriesController {
  constructor(
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  @Get()
  @Answers('What an employee remembers, oldest first', listOf(Memory))
  list(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Memory>> {
    const people = limitedTo(caller);
    return this.reads.list(filter, Memory, (page) =>
      this.reads.about(employee, listMemories(employee, { ...filter, people }, page)),
    );
  }

  @Post()
  @Acts('State a preference of your own', 201, Saved)
  prefer(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Body({ schema: Wording }) { text }: Wording,
  ): Promise<Saved> {
    return this.remember(employee, caller, text);
  }

  @Put(':id')
  @Acts('Correct a memory, which retires it and saves a new one', 200, Saved)
  correct(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
    @Body({ schema: Wording }) { text }: Wording,
  ): Promise<Saved> {
    return this.remember(employee, caller, text, id);
  }

  @Delete(':id')
  @Acts('Retire a memory')
  retire(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
  ): Promise<Result> {
    return this.requests.submit(employee, caller, ({ mask }) => ({
      type: 'FORGET',
      memoryId: mask(id),
    }));
  }

  private async remember(
    employee: string,
    caller: Caller,
    text: string,
    replaces?: string,
  ): Promise<Saved> {
    const memoryId = randomUUID();
    const result = await this.requests.submit(employee, caller, ({ state, requestId, mask }) => {
      const replaced = replaces === undefined ? undefined : state.memories.get(replaces);
      return {
        type: 'REMEMBER',
        memoryId,
        kind: replaced?.kind ?? 'preference',
        text: mask(text),
        replaces: replaces && mask(replaces),
        sourceEventId: requestId,
      };
    });
    return { id: memoryId, ...result };
  }
}
