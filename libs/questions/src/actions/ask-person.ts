import { requestApproval } from '@onduty/approvals';
import { tell } from '@onduty/conversations';
import {
  allow,
  following,
  freeText,
  id,
  newCode,
  refuse,
  setTimer,
  toInstant,
  type ActionContext,
  type ActionDefinition,
  type LogEvent,
} from '@onduty/kernel';
import { directParty } from '@onduty/people';
import { asBlockQuote, asPlainText } from '@onduty/text';
import { describeInstant } from '@onduty/time';
import { z } from 'zod';
import { QuestionKind } from '../events.js';
import { questionUnder } from '../lookup.js';
import { messages } from '../messages/index.js';
import { isWaiting, questionsOf } from '../state.js';

export const MAX_WAITING_QUESTIONS = 20;

/** A program asks the person whose token it holds, and so can ask nobody else. */
const AskPerson = z.object({
  type: z.literal('ASK_PERSON'),
  questionId: id,
  kind: QuestionKind,
  from: freeText,
  text: freeText,
  key: z.string().optional(),
});
type AskPerson = z.infer<typeof AskPerson>;

export const askPerson: ActionDefinition<AskPerson> = {
  schema: AskPerson,
  intention: (language) => messages[language].intentions.ask(),
  onlyFrom: 'command',

  authorize({ state, authority: { person }, now }, { key }) {
    if (person === undefined) return refuse('needs-a-person');
    if (!directParty(state, person)) return refuse('unknown-destination');
    if (questionUnder(state, person, key, now)) return allow('asked-already');
    const waiting = questionsOf(state, person).filter(isWaiting);
    return waiting.length < MAX_WAITING_QUESTIONS ? allow('asked') : refuse('too-many-questions');
  },

  execute(context, action) {
    const { state, party, tick } = context;
    const ask = action.kind === 'permission' ? askForPermission : askForWords;
    const isRepeat = questionUnder(state, party.recipient.person, action.key, tick.now);
    return { facts: isRepeat ? [] : ask(context, action), lines: [] };
  },
};

function askForWords(
  context: ActionContext,
  { questionId, from, text, key }: AskPerson,
): LogEvent[] {
  const { state, party, tick } = context;
  const taken = questionsOf(state, party.recipient.person).map(({ code }) => code);
  const code = newCode(context, (one) => taken.includes(one) || state.approvals.byCode.has(one));
  const dueAt = tick.now + state.config.approvals.expiresMs;
  const expiresAt = toInstant(dueAt);
  const asked = context.emit('question.asked', {
    questionId,
    code,
    from,
    text,
    key,
    party,
    expiresAt,
  });

  const emit = following(asked, tick);
  const manner = { kind: 'question', pace: 'awaited', questionId } as const;
  const message = tell({ emit, tick }, party, manner, (locale) => {
    const say = messages[locale.language];
    return [
      say.heading({ label: say.label({ code }), from: asPlainText(from) }),
      asBlockQuote(text),
      '',
      say.closing({ code, expires: describeInstant(dueAt, locale) }),
    ].join('\n');
  });
  return [asked, setTimer(emit, questionId, 'question_expiry', dueAt), message];
}

/** As an approval, it has the buttons, the card in the console and the rules for answering one. */
function askForPermission(
  context: ActionContext,
  { questionId, from, text, key }: AskPerson,
): LogEvent[] {
  const { party, emit } = context;
  const { facts } = requestApproval(
    context,
    { kind: 'action', action: { type: 'PERMIT_PROGRAM', from, text } },
    { rule: 'program', approvers: [party.recipient.person] },
    party,
  );
  const asked = facts
    .filter((fact) => fact.type === 'approval.requested')
    .map(({ id: approvalId, data: { code, expiresAt } }) =>
      emit('question.asked', { questionId, code, from, text, key, party, expiresAt, approvalId }),
    );
  return [...facts, ...asked];
}
