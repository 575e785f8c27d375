import { ownWordsOf } from '@onduty/conversations';
import { carrierOf, ruleOnDestination, undelivered, withdraw } from '@onduty/delivery';
import {
  allow,
  freeText,
  id,
  isSameConversation,
  mustGet,
  oversees,
  quoted,
  refuse,
  together,
  toInstant,
  type ActionContext,
  type ActionDefinition,
  type ActionResult,
  type ApprovalView,
  type Decision,
  type Locale,
  type RefusalRule,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { isSamePerson, isVisible, mayName, personOf } from '@onduty/people';
import { isQuotedFrom, shorten } from '@onduty/text';
import { z } from 'zod';
import {
  applyChange,
  chaseAlongside,
  CommitmentChange,
  reportBack,
  setsTime,
  tellRequester,
  willChase,
} from '../changes.js';
import { describeDue } from '../describe.js';
import { answerOrDecline, changeDigest, objectionInDigest } from '../digests/changes.js';
import { describeException, makeExceptions, reword, type Edited } from '../edits.js';
import { MAX_ANSWER_CHARACTERS } from '../limits.js';
import { messages } from '../messages/index.js';
import { ProposedChange, resolveChange } from '../model/changes.js';
import { coversAwaited, Exception, isDoneEarly } from '../occurrences.js';
import { partiesTo, touchesOthers, type Commitment } from '../state.js';
import { scopeOfCommitment } from '../visibility.js';
import { onSpeakersClock } from '../zones/following.js';

const UpdateCommitment = z.object({
  type: z.literal('UPDATE_COMMITMENT'),
  commitmentId: id,
  change: CommitmentChange.optional(),
  /** New words. They and the exceptions come before `change`. */
  description: freeText.optional(),
  /** The new words may have come from outside text. */
  outsideText: z.literal(true).optional(),
  exceptions: z.array(Exception).optional(),
});
type UpdateCommitment = z.infer<typeof UpdateCommitment>;

export const updateCommitment: ActionDefinition<UpdateCommitment> = {
  schema: UpdateCommitment,
  intention: (language) => messages[language].intentions.updateCommitment(),
  tool: { schema: ProposedChange, resolve: resolveChange },
  authorize,
  execute,

  subjects({ commitments }, { commitmentId }) {
    const { asked = [] } = commitments.all.get(commitmentId) ?? {};
    return [commitmentId, ...asked.flatMap(({ relayId }) => relayId ?? [])];
  },
  isSelfContained: ({ commitments }, { commitmentId }) => !touchesOthers(commitments, commitmentId),
  // What is cancelled may have been meant to give way to the refused one.
  dependsOn: (_, { change }, refused) =>
    change?.kind === 'cancel' && refused.some(({ type }) => type === 'CREATE_COMMITMENT'),
  followsUp: ({ change }) => !change || ['move', 'snooze', 'chase'].includes(change.kind),
  // A colleague's answer is only carried, and no model can give one.
  isHarmless: (_, { change }) => change?.kind === 'answer',
  confirmation,
  words: (_, { change }) => (change?.kind === 'answer' ? change.words : ''),
  label(context, { commitmentId }) {
    const commitment = context.state.commitments.all.get(commitmentId);
    if (!commitment || !isVisible(context, scopeOfCommitment(commitment))) return undefined;
    return messages[context.locale.language].labels.reminder({
      what: shorten(commitment.description),
    });
  },
  summary: ({ change, commitmentId }) => `${change?.kind ?? 'edit'} ${commitmentId}`,
};

function confirmation(
  { state, locale }: ApprovalView,
  { commitmentId, change, description: words, exceptions = [] }: UpdateCommitment,
): string[] {
  const commitment = mustGet(state.commitments.all, commitmentId, 'commitment');
  const { description, recurrence } = commitment;
  const say = messages[locale.language].confirmation;
  const due = describeDue({ dueAt: toInstant(commitment.dueAt), recurrence }, locale);
  const reminder = say.reminder({ what: quoted(shorten(description)), due });
  return [
    ...(words === undefined ? [] : [say.reword({ reminder, words: quoted(words) })]),
    ...exceptions.map((one) => say.except({ reminder, change: describeException(one, locale) })),
    ...(change ? changeLines(reminder, change, locale) : []),
  ];
}

function changeLines(reminder: string, change: CommitmentChange, locale: Locale): string[] {
  const say = messages[locale.language].confirmation;
  const chasing = 'chase' in change && change.chase ? [willChase(locale, change.chase)] : [];
  switch (change.kind) {
    case 'move':
      return [say.move({ reminder, when: describeDue(change, locale) }), ...chasing];
    case 'snooze':
      return [
        say.snooze({ reminder, when: describeDue({ dueAt: change.until }, locale) }),
        ...chasing,
      ];
    case 'answer':
      return [reminder, quoted(change.words)];
    default:
      return [say[change.kind]({ reminder }), ...chasing];
  }
}

function authorize(context: RuleContext, action: UpdateCommitment): Ruling {
  const { state, authority } = context;
  if (!authority.attended) return refuse(authority.person ? 'unattended' : 'needs-a-person');
  const commitment = state.commitments.all.get(action.commitmentId);
  if (!commitment) return refuse('commitment-ended');
  if (!mayName(context, scopeOfCommitment(commitment))) return refuse('not-the-owner');

  const is = (person: string) => isSamePerson(state.config, authority.person, person);
  const { change } = action;
  const kind = change?.kind;
  const isEdited = (action.description ?? action.exceptions) !== undefined;
  const isOfDigest = commitment.kind === 'digest' || commitment.digestId !== undefined;
  const inDigest =
    isOfDigest && isEdited ? 'digest-fixed' : change && objectionInDigest(commitment, change);
  if (inDigest) return refuse(inDigest);
  if (change?.kind === 'answer') {
    const length = (commitment.answer?.words.length ?? 0) + change.words.length;
    if (length > MAX_ANSWER_CHARACTERS) return refuse('answer-too-long');
    return commitment.requester && is(commitment.owner.person)
      ? allow('own-item')
      : refuse('not-the-owner');
  }
  // What belongs to a task ends with it, unless the colleague who was asked answers.
  const askedOfThem = commitment.kind === 'relay' && is(commitment.owner.person);
  if (commitment.taskId !== undefined && !askedOfThem) return refuse('not-permitted');
  // Only the receipt of its answer fulfils a promise.
  if (commitment.kind === 'promise' && kind === 'acknowledge') return refuse('not-permitted');
  if (commitment.kind === 'promise' && change && repeats(change)) {
    return refuse('no-repeating-follow-up');
  }
  const isParty = partiesTo(commitment).some(is);
  if (!isParty && !oversees(context)) return refuse('not-the-owner');
  const objection = objectionTo(context, commitment, action);
  return objection ? refuse(objection) : allow(isParty ? 'own-item' : 'manager');
}

function objectionTo(
  context: RuleContext,
  commitment: Commitment,
  action: UpdateCommitment,
): RefusalRule | undefined {
  const { change, description, exceptions = [] } = action;
  const { recurrence, unconfirmed, everyone, owner } = commitment;
  if (!change && description === undefined && exceptions.length === 0) return 'no-change';
  if (exceptions.length > 0 && !recurrence) return 'does-not-repeat';
  if (change?.kind === 'acknowledge' && recurrence && !unconfirmed) {
    const zone = context.decision.data.turn?.speaker.zone ?? owner.zone;
    if (!isDoneEarly(commitment, context.now, zone)) return 'nothing-due';
  }
  if (everyone && change && 'chase' in change && change.chase) return 'nobody-to-chase';
  if (!onlyTakesAway(action) && !mayPostThere(context, commitment)) return 'needs-new-approval';
  return description === undefined ? undefined : objectionToWords(context, commitment, description);
}

function onlyTakesAway({ change, description, exceptions = [] }: UpdateCommitment): boolean {
  const ends = !change || change.kind === 'cancel' || change.kind === 'acknowledge';
  return ends && description === undefined && exceptions.every(({ movedTo }) => !movedTo);
}

/** An approver was shown one text at one time, and no other. */
function mayPostThere(context: RuleContext, { destination, address }: Commitment): boolean {
  const here = context.decision.data.turn?.address;
  if (destination === undefined || oversees(context) || (here && isSameConversation(here, address)))
    return true;
  return ruleOnDestination(context, destination).outcome === 'allowed';
}

/** The words go out under their author's name, and to a colleague only as a member's own. */
function objectionToWords(
  context: RuleContext,
  { kind, owner, requester, taskId }: Commitment,
  description: string,
): RefusalRule | undefined {
  const { state, decision, authority } = context;
  const author = (requester?.recipient ?? owner).person;
  if (kind === 'promise' || taskId !== undefined) return 'not-permitted';
  if (!isSamePerson(state.config, authority.person, author)) return 'not-the-owner';
  if (!requester) return undefined;
  if (!personOf(state.config, authority.person ?? '')) return 'needs-new-approval';
  const isOwn = decision.data.by !== 'model' || isQuotedFrom(description, ownWordsOf(context));
  return isOwn ? undefined : 'not-own-words';
}

function repeats(change: CommitmentChange): boolean {
  const isChased = 'chase' in change && change.chase !== undefined;
  return isChased || (change.kind === 'move' && change.recurrence !== undefined);
}

function execute(
  asItIs: ActionContext,
  action: UpdateCommitment,
  decision?: Decision,
): ActionResult {
  const context = onSpeakersClock(asItIs, decision);
  const { state, emit, locale, ports } = context;
  const { commitmentId, change, exceptions = [] } = action;
  const before = mustGet(state.commitments.all, commitmentId, 'commitment');
  if (change && before.kind === 'digest') return changeDigest(context, before, change);
  if (change && before.digestId !== undefined) return answerOrDecline(context, before, change);
  const asResult = change && ports.resultOfColleague(context, before, change);
  if (asResult) return asResult;

  const { commitment, ...edited } = edit(context, before, action);
  const changed =
    commitment && change
      ? [
          applyChange(context, commitment, change),
          chaseAlongside(context, commitment, setsTime(change) ? change.chase : undefined),
          reportBack(context, commitment, change),
        ]
      : [];

  const settles = change !== undefined && change.kind !== 'chase' && change.kind !== 'answer';
  const isOutdated = settles || !commitment || coversAwaited(before, exceptions);
  const outdated = isOutdated ? undelivered(state, before) : [];
  const onItsWay = outdated.some((message) => carrierOf(state.outbox, message).phase === 'sending');
  return together([
    { facts: withdraw(emit, outdated), lines: [] },
    edited,
    ...changed,
    { facts: [], lines: onItsWay ? [messages[locale.language].reminder.tooLate()] : [] },
  ]);
}

function edit(
  context: ActionContext,
  before: Commitment,
  { description, outsideText, exceptions = [] }: UpdateCommitment,
): Edited {
  const reworded =
    description === undefined
      ? { facts: [], lines: [], commitment: before }
      : reword(context, before, description, outsideText);
  if (exceptions.length === 0 || !reworded.commitment) return reworded;

  const excepted = makeExceptions(context, reworded.commitment, exceptions);
  const reports = exceptions.map((one) =>
    tellRequester(context, before, (locale, about) =>
      messages[locale.language].relay.excepted({
        ...about,
        change: describeException(one, locale),
      }),
    ),
  );
  return { ...together([reworded, excepted, ...reports]), commitment: excepted.commitment };
}
