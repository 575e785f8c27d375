import { randomUUID } from 'node:crypto';
import { Body, Delete, Get, Header, Param, Post, Query } from '@nestjs/common';
import { instant, TokenScope } from '@onduty/events';
import { Calling, limitedTo, newPersonalToken, type Caller } from '@onduty/intake';
import { listTokens } from '@onduty/projections';
import { z } from 'zod';
import { personKey } from '../fields.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Requests, Result } from '../requests.js';
import { Acts, Answers, V1Controller } from '../routes.js';

export const Token = z
  .object({
    id: z.string(),
    person: z.string(),
    scope: TokenScope,
    createdAt: instant,
    revokedAt: instant.nullable(),
  })
  .meta({ id: 'Token' });
export type Token = z.infer<typeof Token>;

const Wanted = z.strictObject({ person: personKey, scope: TokenScope.default('act') });
type Wanted = z.infer<typeof Wanted>;

export const IssuedToken = Result.extend({
  id: z.string(),
  token: z.string().describe('Shown only this once'),
}).meta({ id: 'IssuedToken' });
export type IssuedToken = z.infer<typeof IssuedToken>;

@V1Controller('employees/:employee/tokens')
export class TokensController {
  constructor(
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  @Get()
  @Answers("People's tokens, oldest first", listOf(Token))
  list(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Query({ schema: Paging }) paging: Paging,
  ): Promise<List<Token>> {
    const people = limitedTo(caller);
    return this.reads.list(paging, Token, (page) =>
      this.reads.about(employee, listTokens(employee, { people }, page)),
    );
  }

  @Post()
  @Header('cache-control', 'no-store')
  @Acts('Issue a token to a person', 201, IssuedToken)
  async issue(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Body({ schema: Wanted }) { person, scope }: Wanted,
  ): Promise<IssuedToken> {
    const tokenId = randomUUID();
    const { token, digest } = newPersonalToken();
    const result = await this.requests.submit(employee, caller, ({ mask }) => ({
      type: 'ISSUE_TOKEN',
      tokenId,
      person: mask(person),
      scope,
      digest,
    }));
    return { id: tokenId, token, ...result };
  }

  @Delete(':id')
  @Acts('Revoke a token')
  revoke(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
  ): Promise<Result> {
    // Masked, because people give the token itself in place of its id.
    return this.requests.submit(employee, caller, ({ mask }) => ({
      type: 'REVOKE_TOKEN',
      tokenId: mask(id),
    }));
  }
}
