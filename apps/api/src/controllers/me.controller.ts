import { Get } from '@nestjs/common';
import { waitingFor } from '@onduty/approvals';
import { Calling, ForAgents, Roster } from '@onduty/intake';
import { instant, Language, toInstant } from '@onduty/kernel';
import { directParty, TokenScope, type Caller } from '@onduty/people';
import { questionsOf } from '@onduty/questions';
import { COMMITMENT_STATUSES, commitmentsOf } from '@onduty/reminders';
import { TaskStatus } from '@onduty/tasks';
import { z } from 'zod';
import { personCalling } from '../context.js';
import { QuestionView, viewOfQuestion } from '../question-view.js';
import { Answers, V1Controller } from '../routes.js';

const Me = z
  .object({
    employee: z.string(),
    person: z.string(),
    scope: TokenScope,
    language: Language,
  })
  .meta({ id: 'Me' });
type Me = z.infer<typeof Me>;

const OpenItems = z
  .object({
    reminders: z.array(
      z.object({
        id: z.string(),
        text: z.string(),
        dueAt: instant,
        status: z.enum(COMMITMENT_STATUSES),
      }),
    ),
    questions: z.array(QuestionView).describe('Those that no program has closed'),
    tasks: z.array(z.object({ id: z.string(), title: z.string(), status: TaskStatus })),
    approvals: z.int().describe('How many wait for this person'),
  })
  .meta({ id: 'OpenItems' });
type OpenItems = z.infer<typeof OpenItems>;

/** What is the caller's own, even if they are the manager. */
@V1Controller('me')
export class MeController {
  constructor(private readonly roster: Roster) {}

  @Get()
  @ForAgents()
  @Answers('Whose token this is', Me)
  async me(@Calling() caller: Caller): Promise<Me> {
    const { employee, person, scope } = personCalling(caller);
    const state = await this.roster.find(employee);
    return {
      employee,
      person,
      scope,
      language: directParty(state, person)?.recipient.language ?? 'en',
    };
  }

  @Get('open')
  @ForAgents()
  @Answers("What is open for the token's person", OpenItems)
  async open(@Calling() caller: Caller): Promise<OpenItems> {
    const { employee, person, identities } = personCalling(caller);
    const state = await this.roster.findLatest(employee);
    return {
      reminders: commitmentsOf(state.commitments, identities)
        .filter(({ kind }) => kind === 'reminder')
        .map(({ id, description, dueAt, status }) => ({
          id,
          text: description,
          dueAt: toInstant(dueAt),
          status,
        })),
      questions: questionsOf(state, person)
        .filter(({ isClosed }) => !isClosed)
        .map((question) => viewOfQuestion(state, question)),
      tasks: [...state.tasks.open]
        .filter(
          ({ parentId, requester }) => !parentId && identities.includes(requester.recipient.person),
        )
        .map(({ taskId, title, status }) => ({ id: taskId, title, status })),
      approvals: waitingFor(state, person).length,
    };
  }
}
