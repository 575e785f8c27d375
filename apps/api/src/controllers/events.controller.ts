import { Get, Param, Query } from '@nestjs/common';
import { intentionOf } from '@onduty/employee';
import { ForOverseers, Roster } from '@onduty/intake';
import { Envelope, Language, type Action, type Employee, type EventData } from '@onduty/kernel';
import { EventRow, listChain, listEvents, listStory, withWholePrompts } from '@onduty/projections';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { Refused, refusedBy } from '../asked.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Answers, EmployeeController } from '../routes.js';

const { type, data } = EventRow.shape;

const Event = Envelope.extend({
  // The id's own pattern needs Unicode classes, which OpenAPI's dialect lacks.
  employee: z.string(),
  type,
  data,
  intentions: z.array(z.string()).optional().describe('From `/why`: `data.actions` in words'),
  refused: z.array(Refused).optional().describe('From `/why`: what a verdict refused, and why'),
}).meta({ id: 'Event' });
type Event = z.infer<typeof Event>;

const WordedPage = Paging.extend({
  language: Language.default('en').describe('Of `intentions` and `refused`'),
});
type WordedPage = z.infer<typeof WordedPage>;

const Filter = Paging.extend({ type: type.optional(), traceId: Envelope.shape.traceId.optional() });
type Filter = z.infer<typeof Filter>;

@EmployeeController()
export class EventsController {
  constructor(
    private readonly reads: Reads,
    private readonly roster: Roster,
  ) {}

  @Get('events')
  @ForOverseers()
  @Answers("An employee's events, oldest first", listOf(Event))
  list(
    @Param('employee') employee: string,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Event>> {
    const events = withWholePrompts(listEvents(filter.type, filter.traceId));
    return this.reads.list(employee, filter, Event, events);
  }

  @Get('events/:id/chain')
  @ForOverseers()
  @Answers('An event and its causes, root first', listOf(Event))
  async chain(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Query({ schema: Paging }) paging: Paging,
  ): Promise<List<Event>> {
    const chain = await this.reads.list(employee, paging, Event, withWholePrompts(listChain(id)));
    if (chain.items.length === 0) throw new Problem(404, `"${employee}" has no event "${id}"`);
    return chain;
  }

  @Get('why/:id')
  @ForOverseers()
  @Answers(
    'What led to an event, message, task, commitment, approval, routine or run, and what came of it',
    listOf(Event),
  )
  async why(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Query({ schema: WordedPage }) { language, ...paging }: WordedPage,
  ): Promise<List<Event>> {
    const story = await this.reads.list(employee, paging, Event, withWholePrompts(listStory(id)));
    if (story.items.length === 0)
      throw new Problem(404, `"${employee}" knows nothing by the id "${id}"`);
    const state = await this.roster.find(employee);
    const items = story.items.map((event) => inWords(state, event, story.items, language));
    return { ...story, items };
  }
}

const actionsOf = (event?: Event) => event?.data.actions as Action[] | undefined;

function inWords(state: Employee, event: Event, story: Event[], language: Language): Event {
  if (event.type !== 'verdict.reached') {
    const intentions = actionsOf(event)?.map((action) => intentionOf(action, language));
    return { ...event, intentions };
  }
  const verdict = event.data as EventData<'verdict.reached'>;
  const actions = actionsOf(story.find(({ id }) => id === verdict.decisionId)) ?? [];
  const refused = refusedBy(state, verdict, actions, language);
  return refused.length > 0 ? { ...event, refused } : event;
}
