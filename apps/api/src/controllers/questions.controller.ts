import { Body, Delete, Get, Param, Post, Query, type OnModuleDestroy } from '@nestjs/common';
import { externalId } from '@onduty/conversations';
import { ForAgents, Roster } from '@onduty/intake';
import type { Employee } from '@onduty/kernel';
import {
  isWaiting,
  QuestionKind,
  questionNamed,
  questionsOf,
  type Question,
} from '@onduty/questions';
import { Replica } from '@onduty/runtime';
import { Problem } from '@onduty/service';
import { sha256 } from '@onduty/text';
import { z } from 'zod';
import { Context, personCalling, type RequestContext } from '../context.js';
import { programName, UNNAMED_PROGRAM } from '../fields.js';
import { QuestionView, viewOfQuestion } from '../question-view.js';
import { Requests, Result } from '../requests.js';
import { Acts, Answers, EmployeeController } from '../routes.js';

const NewQuestion = z.strictObject({
  text: z.string().trim().min(1).max(8000),
  kind: QuestionKind.default('question'),
  from: programName.default(UNNAMED_PROGRAM),
  key: externalId
    .optional()
    .describe(
      'With the same text, it finds the question that was asked under it, until that is closed',
    ),
});
type NewQuestion = z.infer<typeof NewQuestion>;

const AskedQuestion = Result.extend({
  question: QuestionView.optional().describe('Absent while it is `undecided`'),
}).meta({ id: 'AskedQuestion' });
type AskedQuestion = z.infer<typeof AskedQuestion>;

const Wait = z.strictObject({
  wait: z.coerce.number().min(0).max(30).default(0).describe('Seconds to wait for it to end'),
});
type Wait = z.infer<typeof Wait>;

/** From the folded state, so that a program gets its answer while Postgres is away. */
@EmployeeController('questions')
export class QuestionsController implements OnModuleDestroy {
  private readonly waits = new Set<AbortController>();

  constructor(
    private readonly replica: Replica,
    private readonly requests: Requests,
    private readonly roster: Roster,
  ) {}

  @Post()
  @ForAgents()
  @Acts("Ask the token's person a question, or for permission", 201, AskedQuestion)
  async ask(
    @Context() context: RequestContext,
    @Body({ schema: NewQuestion }) { text, kind, from, key }: NewQuestion,
  ): Promise<AskedQuestion> {
    const { person } = personCalling(context.caller);
    // With the text, so that an answer never stands for other words.
    const digest = key && sha256(JSON.stringify([kind, key, text]));
    const { result, newId: id } = await this.requests.create(context, ({ mask, newId }) => {
      if (kind === 'permission' && mask(text) !== text) {
        throw new Problem(
          422,
          'text: it holds what looks like a secret, so it cannot be shown exactly',
        );
      }
      return {
        type: 'ASK_PERSON',
        questionId: newId,
        kind,
        from: mask(from),
        text: mask(text),
        key: digest,
      };
    });
    if (result.outcome === 'undecided') return result;

    const state = await this.roster.find(context.employee);
    const question =
      state.questions.get(id) ?? questionsOf(state, person).findLast((one) => one.key === digest);
    return { ...result, question: question && viewOfQuestion(state, question) };
  }

  @Get(':question')
  @ForAgents()
  @Answers('One of your questions, by its id or code', QuestionView)
  async find(
    @Context() context: RequestContext,
    @Param('question') idOrCode: string,
    @Query({ schema: Wait }) { wait }: Wait,
  ): Promise<QuestionView> {
    const state = await this.roster.findLatest(context.employee);
    const question = ownQuestion(state, context, idOrCode);
    await this.untilEnded(state, question, wait);
    return viewOfQuestion(state, question);
  }

  @Delete(':question')
  @ForAgents()
  @Acts(
    'Withdraw it if it waits, and free its key. The rule is `withdrawn`, `closed` or `closed-already`',
  )
  close(@Context() context: RequestContext, @Param('question') idOrCode: string): Promise<Result> {
    return this.requests.submit(context, ({ state }) => ({
      type: 'CLOSE_QUESTION',
      questionId: ownQuestion(state, context, idOrCode).questionId,
    }));
  }

  /** The server would otherwise stay up until every wait is over. */
  onModuleDestroy(): void {
    for (const wait of this.waits) wait.abort();
  }

  private async untilEnded({ id }: Employee, question: Question, seconds: number): Promise<void> {
    const wait = new AbortController();
    const timer = setTimeout(() => wait.abort(), seconds * 1000);
    this.waits.add(wait);
    await this.replica
      .viewOf(id)
      .until(() => !isWaiting(question), wait.signal)
      .catch(() => undefined);
    this.waits.delete(wait);
    clearTimeout(timer);
  }
}

function ownQuestion(state: Employee, { caller }: RequestContext, idOrCode: string): Question {
  const question = questionNamed(state, personCalling(caller).person, idOrCode);
  if (!question) throw new Problem(404, 'You have no such question');
  return question;
}
