import { Body, Delete, Get, Header, Inject, Param, Post, Query } from '@nestjs/common';
import { requiredSetting, type Settings } from '@onduty/config';
import { ForAgents, newPersonalToken } from '@onduty/intake';
import { limitedTo, TokenScope } from '@onduty/people';
import { listTokens, TokenRow } from '@onduty/projections';
import { Problem, SETTINGS } from '@onduty/service';
import { z } from 'zod';
import { Context, personCalling, type RequestContext } from '../context.js';
import { personKey } from '../fields.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Requests, Result } from '../requests.js';
import { Acts, Answers, EmployeeController } from '../routes.js';

export const Token = TokenRow.meta({ id: 'Token' });
export type Token = z.infer<typeof Token>;

const Wanted = z.strictObject({ person: personKey, scope: TokenScope.default('act') });
type Wanted = z.infer<typeof Wanted>;

export const IssuedToken = Result.extend({
  id: z.string(),
  token: z.string().describe('Shown only this once'),
}).meta({ id: 'IssuedToken' });
export type IssuedToken = z.infer<typeof IssuedToken>;

@EmployeeController('tokens')
export class TokensController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  @Get()
  @Answers("People's tokens, oldest first", listOf(Token))
  list(
    @Context() { employee, caller }: RequestContext,
    @Query({ schema: Paging }) paging: Paging,
  ): Promise<List<Token>> {
    return this.reads.list(employee, paging, Token, listTokens(limitedTo(caller)));
  }

  @Post()
  @Header('cache-control', 'no-store')
  @Acts('Issue a token to a person', 201, IssuedToken)
  async issue(
    @Context() context: RequestContext,
    @Body({ schema: Wanted }) { person, scope }: Wanted,
  ): Promise<IssuedToken> {
    // Otherwise whoever had a stolen sign-in could outlast a change of the admin token.
    const adminToken =
      context.caller.kind === 'person' && context.caller.key.endsWithAdminToken
        ? requiredSetting(this.settings, 'ONDUTY_ADMIN_TOKEN')
        : undefined;
    const { token, digest } = newPersonalToken(adminToken);
    const issued = await this.requests.create(context, ({ mask, newId }) => ({
      type: 'ISSUE_TOKEN',
      tokenId: newId,
      person: mask(person),
      scope,
      digest,
    }));
    const { result, newId: id, isRepeat } = issued;
    if (isRepeat) {
      throw new Problem(409, `This key issued the token "${id}", which is shown only once`);
    }
    return { id, token, ...result };
  }

  @Delete('current')
  @ForAgents()
  @Acts('Revoke the token that makes this request')
  revokeCurrent(@Context() context: RequestContext): Promise<Result> {
    const { tokenId } = personCalling(context.caller);
    return this.requests.submit(context, () => ({ type: 'REVOKE_TOKEN', tokenId }));
  }

  @Delete(':id')
  @Acts('Revoke a token')
  revoke(@Context() context: RequestContext, @Param('id') id: string): Promise<Result> {
    // Masked, because people give the token itself in place of its id.
    return this.requests.submit(context, ({ mask }) => ({
      type: 'REVOKE_TOKEN',
      tokenId: mask(id),
    }));
  }
}
