import { outsideTextIn, ownWordsOf } from '@onduty/conversations';
import { join } from '@onduty/i18n';
import {
  allow,
  freeText,
  id,
  instant,
  Malformed,
  proposedName,
  proposedText,
  proposedTime,
  quoted,
  refuse,
  WHOLE_TEAM,
  type ActionDefinition,
  type ActionOf,
  type ApprovalView,
  type Employee,
  type ProposalContext,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { nameOf, personOf } from '@onduty/people';
import { collect, objectionToCollecting, peopleAsked, scheduleOf } from '@onduty/reminders';
import { clip, isQuotedFrom } from '@onduty/text';
import { describeInstant, describeSchedule, Recurrence } from '@onduty/time';
import { z } from 'zod';
import { newRoutine } from '../chat/define.js';
import { messages } from '../messages/index.js';
import { createRoutine } from './create-routine.js';

/** Asks people in private, and posts their answers where it was asked for. A repeat is a routine. */
const CollectAnswers = z.object({
  type: z.literal('COLLECT_ANSWERS'),
  commitmentId: id,
  question: freeText,
  /** Keys of `people`. Absent, everybody else. */
  from: z.array(z.string()).optional(),
  dueAt: instant,
  recurrence: Recurrence.optional(),
  sourceEventId: id,
  /** Its question may have come from outside text. */
  outsideText: z.literal(true).optional(),
});
type CollectAnswers = z.infer<typeof CollectAnswers>;

const ProposedCollection = z.object({
  type: z.literal('COLLECT_ANSWERS'),
  question: proposedText(500),
  by: proposedTime,
  from: z.array(proposedName).min(1).optional().describe('Omit for everybody.'),
});

export const collectAnswers: ActionDefinition<CollectAnswers> = {
  schema: CollectAnswers,
  intention: (language) => messages[language].intentions.collect(),
  tool: { schema: ProposedCollection, resolve },
  authorize,

  execute(context, action) {
    const routine = routineFor(context.state, action);
    return routine ? createRoutine.execute(context, routine) : collect(context, action);
  },

  subjects: (_, { commitmentId }) => [commitmentId],
  followsUp: () => true,
  // It goes out in the requester's name.
  isAlwaysConfirmed: (context, { question }) => !isQuotedFrom(question, ownWordsOf(context)),
  confirmation,
  readers: (_, { from }) => from ?? [WHOLE_TEAM],
  words: (_, { question }) => question,
  label: ({ locale }) => messages[locale.language].labels.collection(),
  summary: ({ question }) => `asked for answers: ${clip(question, 100)}`,
};

function resolve(
  context: ProposalContext,
  { question, by, from }: z.infer<typeof ProposedCollection>,
): CollectAnswers {
  const { state, trigger, tick } = context;
  const unknown = from?.find((person) => !personOf(state.config, person));
  if (unknown) throw new Malformed(`${JSON.stringify(unknown)} is not the key of a person.`);
  return {
    type: 'COLLECT_ANSWERS',
    commitmentId: tick.newId(),
    question,
    from,
    ...scheduleOf(context, by),
    sourceEventId: trigger.cause.id,
    outsideText: outsideTextIn(trigger, question),
  };
}

function routineFor(
  state: Employee,
  { commitmentId, question, from, recurrence: schedule }: CollectAnswers,
): ActionOf<'CREATE_ROUTINE'> | undefined {
  if (!schedule) return undefined;
  const wanted = { kind: 'collection', title: question, question, from, schedule } as const;
  return newRoutine(state, wanted, commitmentId);
}

function authorize(context: RuleContext, action: CollectAnswers): Ruling {
  const { state, decision, authority } = context;
  const routine = routineFor(state, action);
  if (routine) return createRoutine.authorize(context, routine);

  const { person, attended } = authority;
  if (!decision.data.turn || person === undefined) return refuse('needs-a-person');
  if (!attended) return refuse('unattended');
  if (!personOf(state.config, person)) return refuse('members-only');
  if (state.commitments.all.has(action.commitmentId)) return refuse('changed-twice');
  const objection = objectionToCollecting(state, person, action.from);
  return objection ? refuse(objection) : allow('own-request');
}

function confirmation(
  { state, requester = '', locale }: ApprovalView,
  { question, from, dueAt, recurrence }: CollectAnswers,
): string[] {
  const names = peopleAsked(state, requester, from).map((key) => nameOf(state.config, key));
  return [
    messages[locale.language].toCollect({
      names: join(names, 'and', locale.language),
      question: quoted(question),
      when: recurrence
        ? describeSchedule(recurrence, locale)
        : describeInstant(Date.parse(dueAt), locale),
    }),
  ];
}
