import { Get, Inject, Query } from '@nestjs/common';
import { externalId } from '@onduty/conversations';
import {
  addressCalled,
  addressNow,
  canRead,
  destinationNameOf,
  MAX_QUERY_CHARACTERS,
  nameOfFile,
  searchFor,
  senderName,
  type Filter,
  type HistoryMessage,
} from '@onduty/history';
import { Roster } from '@onduty/intake';
import { instant, toInstant, type Employee, type Language } from '@onduty/kernel';
import { personOf, type Viewer } from '@onduty/people';
import { listScopes, personId, searchMessages } from '@onduty/projections';
import type { Clock } from '@onduty/runtime';
import { CLOCK, Problem } from '@onduty/service';
import { z } from 'zod';
import { Context, defaultPerson, type RequestContext } from '../context.js';
import { listOf, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Answers, EmployeeController } from '../routes.js';

const Question = z.object({
  q: z.string().trim().min(1).max(MAX_QUERY_CHARACTERS),
  person: externalId.optional().describe("Who asks: by default the token's person, or the manager"),
  conversation: externalId.optional().describe('Where they ask: by default, in a direct chat'),
  limit: z.coerce.number().int().min(1).max(100).default(10),
});
type Question = z.infer<typeof Question>;

const FoundMessage = z
  .object({
    id: z.string().describe('The id that it came with'),
    channel: z.string(),
    conversation: z.string(),
    group: z.boolean(),
    destination: z.string().nullable().describe("The conversation's key in `destinations`"),
    sender: personId.describe("A key of `people`, `<channel>:<id>`, or the employee's id"),
    senderName: z.string(),
    sentAt: instant,
    text: z.string(),
    forwarded: z.boolean(),
    attachments: z.array(z.string()).describe('Their names'),
  })
  .meta({ id: 'FoundMessage' });
type FoundMessage = z.infer<typeof FoundMessage>;

@EmployeeController('search')
export class SearchController {
  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    private readonly roster: Roster,
    private readonly reads: Reads,
  ) {}

  @Get()
  @Answers('What was said, as far as a person can see it there, best first', listOf(FoundMessage))
  async search(
    @Context() context: RequestContext,
    @Query({ schema: Question }) question: Question,
  ): Promise<List<FoundMessage>> {
    const state = await this.roster.findLatest(context.employee);
    const viewer = await this.viewerOf(state, context, question);
    const now = this.clock.now();
    const zone = personOf(state.config, viewer.person)?.timezone ?? state.config.timezone;
    const filter: Filter = { includes: (scope) => canRead(state, viewer, scope, now) };
    const asked = { words: question.q, askedAt: now, zone };
    const search = searchFor(state, asked, filter, question.limit);
    const found = await this.reads.about(state.id, searchMessages(state.id, search));
    return { items: found.map((message) => itemOf(state, message, context.language)), next: null };
  }

  private async viewerOf(
    state: Employee,
    { caller }: RequestContext,
    { person = defaultPerson(caller, state.config), conversation }: Question,
  ): Promise<Viewer> {
    const viaToken = caller.kind === 'person';
    if (viaToken && person !== caller.person) {
      throw new Problem(403, "A person's token searches only as that person");
    }
    if (!personOf(state.config, person)) throw new Problem(404, `"${person}" is not in people`);
    if (conversation === undefined) return { person };

    const scopes = await this.reads.about(state.id, listScopes(state.id));
    return { person, address: addressCalled(state, person, conversation, scopes), viaToken };
  }
}

function itemOf(state: Employee, message: HistoryMessage, language?: Language): FoundMessage {
  const { id, scope, sentAt, text, isRelayed, attachments } = message;
  const { channel, conversation, group } = addressNow(state, scope);
  return {
    id,
    channel,
    conversation,
    group,
    destination: destinationNameOf(state, scope) ?? null,
    sender: scope.byEmployee ? state.id : scope.person,
    senderName: senderName(state, message, language),
    sentAt: toInstant(sentAt),
    text,
    forwarded: isRelayed && !scope.byEmployee,
    attachments: attachments.map(nameOfFile),
  };
}
