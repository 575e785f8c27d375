import { Body, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { MemoryKind } from '@onduty/memory';
import { limitedTo } from '@onduty/people';
import { listMemories, MEMORY_STATUSES, MemoryRow } from '@onduty/projections';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { words } from '../fields.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Requests, Result } from '../requests.js';
import { Acts, Answers, EmployeeController } from '../routes.js';

const Memory = MemoryRow.meta({ id: 'Memory' });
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

@EmployeeController('memories')
export class MemoriesController {
  constructor(
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  @Get()
  @Answers('What an employee remembers, oldest first', listOf(Memory))
  list(
    @Context() { employee, caller }: RequestContext,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Memory>> {
    return this.reads.list(employee, filter, Memory, listMemories(filter, limitedTo(caller)));
  }

  @Post()
  @Acts('State a preference of your own', 201, Saved)
  prefer(
    @Context() context: RequestContext,
    @Body({ schema: Wording }) { text }: Wording,
  ): Promise<Saved> {
    return this.remember(context, text);
  }

  @Put(':id')
  @Acts('Correct a memory, which retires it and saves a new one', 200, Saved)
  correct(
    @Context() context: RequestContext,
    @Param('id') id: string,
    @Body({ schema: Wording }) { text }: Wording,
  ): Promise<Saved> {
    return this.remember(context, text, id);
  }

  @Delete(':id')
  @Acts('Retire a memory')
  retire(@Context() context: RequestContext, @Param('id') id: string): Promise<Result> {
    return this.requests.submit(context, ({ mask }) => ({
      type: 'FORGET',
      memoryId: mask(id),
    }));
  }

  private async remember(context: RequestContext, text: string, replaces?: string): Promise<Saved> {
    const { result, newId: id } = await this.requests.create(context, (draft) => {
      const { state, requestId, newId, mask } = draft;
      const replaced = replaces === undefined ? undefined : state.memories.get(replaces);
      return {
        type: 'REMEMBER',
        memoryId: newId,
        kind: replaced?.kind ?? 'preference',
        text: mask(text),
        replaces: replaces && mask(replaces),
        sourceEventId: requestId,
      };
    });
    return { id, ...result };
  }
}
