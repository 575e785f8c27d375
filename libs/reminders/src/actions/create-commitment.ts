import { outsideTextIn } from '@onduty/conversations';
import { ruleOnDestination } from '@onduty/delivery';
import {
  allow,
  entryOf,
  following,
  freeText,
  id,
  instant,
  isSameConversation,
  Malformed,
  needsApproval,
  proposedName,
  proposedText,
  proposedTime,
  quoted,
  recipientName,
  refuse,
  setTimer,
  type ActionContext,
  type ActionResult,
  type ApprovableDefinition,
  type ApprovalCard,
  type ApprovalView,
  type CardView,
  type Decision,
  type ProposalContext,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { Chase } from '@onduty/language';
import { approversFor, directParty, identitiesOf, nameOf, personOf } from '@onduty/people';
import { clip, shorten } from '@onduty/text';
import { describeDuration, describeRecurrence, Recurrence } from '@onduty/time';
import { z } from 'zod';
import { willChase } from '../changes.js';
import { conditionOf, NO_ANSWER, onlyIf } from '../conditions/describe.js';
import { describeDue } from '../describe.js';
import { Condition } from '../events.js';
import { MAX_OPEN_REMINDERS } from '../limits.js';
import { messages } from '../messages/index.js';
import { withCodes } from '../model/codes.js';
import { scheduleOf, WHEN_EXAMPLES } from '../model/schedule.js';
import { createPromise, followUpDepth } from '../promises.js';
import { countOpen } from '../state.js';
import { timesAhead } from '../times-ahead.js';
import { followingSpeaker, onSpeakersClock } from '../zones/following.js';

const MIN_FOLLOW_UP_MS = 10 * 60_000;
const MAX_FOLLOW_UP_CHAIN = 3;

const CreateCommitment = z.object({
  type: z.literal('CREATE_COMMITMENT'),
  commitmentId: id,
  /** Empty for a bare alarm. */
  description: freeText,
  dueAt: instant,
  recurrence: Recurrence.optional(),
  chase: Chase.optional(),
  sourceEventId: id,
  /** The key of the colleague who is to be reminded, which makes it a relay. */
  colleague: z.string().optional(),
  condition: Condition.optional(),
  /** For a whole group: the one of the turn, or else the one with this key in `destinations`. */
  everyone: z.literal(true).optional(),
  destination: z.string().optional(),
  /** The employee itself is to come back to this. */
  promise: z.literal(true).optional(),
  /** Its words may have come from outside text. */
  outsideText: z.literal(true).optional(),
});
type CreateCommitment = z.infer<typeof CreateCommitment>;

const ProposedTimer = z.object({
  type: z.literal('SCHEDULE_TIMER'),
  description: proposedText(2000),
  when: proposedTime.describe(
    `On the speaker's clock; never convert zones. Such as: ${WHEN_EXAMPLES.join('; ')}`,
  ),
  for: proposedName
    .optional()
    .describe('speaker, self (to wake you), everyone, or a colleague or destination key.'),
  chase: z.boolean().optional().describe('Keep asking until confirmed.'),
  only_if: proposedText(200).optional().describe(`Checked when due, such as "${NO_ANSWER}".`),
});

export const createCommitment: ApprovableDefinition<CreateCommitment> = {
  schema: CreateCommitment,
  intention: (language) => messages[language].intentions.createCommitment(),
  tool: { schema: ProposedTimer, resolve, isRequestable: true },
  approval: { lines: approvalLines, card: approvalCard },
  authorize,

  execute(context, action, decision) {
    if (!action.promise) return createReminder(context, action, decision);
    return createPromise(context, action, decision ? followUpDepth(context.state, decision) : 0);
  },

  subjects: (_, { commitmentId }) => [commitmentId],
  isSelfContained: (_, { colleague, destination }) => (colleague ?? destination) === undefined,
  dependsOn: (_, { promise }) => promise === true,
  followsUp: () => true,
  // The turn that it may wake is shown its words as outside text, and so can do no more than this one.
  isHarmless: (_, { colleague, everyone }) => (colleague ?? everyone) === undefined,
  readers: (_, { colleague, destination }) => [colleague ?? destination ?? []].flat(),
  words: (_, { description }) => description,
  label: ({ locale }, { promise, description }) =>
    messages[locale.language].labels[promise ? 'followUp' : 'reminder']({
      what: shorten(description),
    }),
  summary: ({ description }) => `set a reminder: ${clip(description, 100)}`,
};

function resolve(
  context: ProposalContext,
  proposed: z.infer<typeof ProposedTimer>,
): CreateCommitment {
  const { state, trigger, tick } = context;
  const asked = trigger.kind === 'message' && !trigger.turn.overheard;
  const whom = proposed.for ?? (asked ? 'speaker' : 'self');
  const audience = audienceOf(context, whom);
  const condition = proposed.only_if === undefined ? undefined : conditionOf(proposed.only_if);
  if (condition && (whom === 'self' || audience.everyone))
    throw new Malformed('"only_if" is not for "self" or a group.');
  if (condition?.kind === 'unanswered' && audience.colleague === undefined)
    throw new Malformed(`"${NO_ANSWER}" needs a colleague in "for". Else say whose answer it is.`);
  return {
    type: 'CREATE_COMMITMENT',
    commitmentId: tick.newId(),
    description:
      whom === 'self' ? proposed.description : withCodes(state, trigger, proposed.description),
    ...scheduleOf(context, proposed.when),
    chase: proposed.chase ? {} : undefined,
    sourceEventId: trigger.cause.id,
    ...audience,
    promise: whom === 'self' || undefined,
    condition,
    outsideText:
      outsideTextIn(trigger, proposed.description) ??
      (condition?.kind === 'stated' ? outsideTextIn(trigger, condition.words) : undefined),
  };
}

function audienceOf(
  { state: { config }, trigger: { turn } }: ProposalContext,
  whom: string,
): Pick<CreateCommitment, 'colleague' | 'everyone' | 'destination'> {
  if (['self', 'speaker', turn.speaker.person].includes(whom)) return {};
  if (personOf(config, whom)) return { colleague: whom };
  if (whom === 'everyone' && turn.address.group) return { everyone: true };
  if (entryOf(config.destinations, whom)) return { everyone: true, destination: whom };
  if (whom === 'everyone')
    throw new Malformed('This is no group. Give the key of a destination, or ask which group.');
  return { colleague: whom };
}

function authorize(context: RuleContext, action: CreateCommitment): Ruling {
  const { state, decision, authority } = context;
  const { person, attended } = authority;
  const hasSomebodyToTell = decision.data.turn !== undefined || decision.data.by === 'api';
  if (!hasSomebodyToTell || person === undefined) return refuse('needs-a-person');
  if (state.commitments.all.has(action.commitmentId)) return refuse('changed-twice');
  if (openAfter(context, person) > MAX_OPEN_REMINDERS) return refuse('too-many-reminders');

  if (action.promise) return ruleOnPromise(context, action);
  if (!attended) return refuse('unattended');
  if (action.everyone) return ruleOnGroup(context, action);
  return action.colleague === undefined
    ? allow('own-request')
    : ruleOnRelay(context, action, action.colleague);
}

function openAfter({ state, decision }: RuleContext, person: string): number {
  let open = countOpen(state.commitments, identitiesOf(state.config, person));
  for (const action of decision.data.actions) {
    if (action.type === 'CREATE_COMMITMENT') open += 1;
    if (action.type !== 'UPDATE_COMMITMENT' || action.change?.kind !== 'cancel') continue;
    if (state.commitments.all.get(action.commitmentId)?.status !== 'overdue') open -= 1;
  }
  return open;
}

function ruleOnPromise(
  { state, decision, authority }: RuleContext,
  action: CreateCommitment,
): Ruling {
  if (action.recurrence ?? action.chase ?? action.colleague ?? action.everyone)
    return refuse('no-repeating-follow-up');
  if (authority.attended) return allow('own-follow-up');

  // Two for one would multiply, whatever the cap on their depth.
  const made = decision.data.actions.filter(({ type }) => type === 'CREATE_COMMITMENT');
  if (made.length > 1) return refuse('no-repeating-follow-up');
  if (Date.parse(action.dueAt) - Date.parse(decision.at) < MIN_FOLLOW_UP_MS) {
    return refuse('follow-up-too-soon');
  }
  const depth = followUpDepth(state, decision);
  return depth > MAX_FOLLOW_UP_CHAIN ? refuse('follow-up-chain') : allow('own-follow-up');
}

/** Another group is reminded by the same rule as it is written to. */
function ruleOnGroup(
  context: RuleContext,
  { destination, chase, colleague }: CreateCommitment,
): Ruling {
  const here = context.decision.data.turn?.address;
  const address =
    destination === undefined ? here : entryOf(context.state.config.destinations, destination);
  if (!address?.group || !here || colleague !== undefined) return refuse('unknown-destination');
  if (chase) return refuse('nobody-to-chase');
  return destination === undefined || isSameConversation(address, here)
    ? allow('same-conversation')
    : ruleOnDestination(context, destination);
}

/** A colleague may be chased by another. Words that a model wrote become theirs by their yes. */
function ruleOnRelay(context: RuleContext, action: CreateCommitment, colleague: string): Ruling {
  const { state, authority } = context;
  if (!directParty(state, colleague)) return refuse('unknown-destination');
  const listed = authority.person !== undefined && personOf(state.config, authority.person);
  return listed ? allow('own-words') : needsApproval('other-destination', approversFor(context));
}

/** The confirmation is worded from the fact, so it cannot say one time while another is kept. */
function createReminder(
  asItIs: ActionContext,
  action: CreateCommitment,
  decision?: Decision,
): ActionResult {
  const context = onSpeakersClock(asItIs, decision);
  const { state, emit, tick, party, locale } = context;
  const { commitmentId, description, chase, sourceEventId, everyone, destination } = action;
  const colleague =
    action.colleague === undefined ? undefined : directParty(state, action.colleague);
  const { recipient: owner, address: direct } = colleague ?? party;
  const address =
    destination === undefined ? direct : entryOf(state.config.destinations, destination);
  if (!address) throw new Error('a reminder was allowed to nowhere');
  const kind = colleague ? 'relay' : 'reminder';
  const { dueAt, recurrence } = followingSpeaker(context, { kind, owner, address }, action);
  const made = emit('commitment.made', {
    commitmentId,
    kind,
    description,
    owner,
    address,
    dueAt,
    recurrence,
    chase,
    sourceEventId,
    requester: colleague && party,
    condition: action.condition,
    outsideText: action.outsideText,
    everyone,
    destination,
  });
  const timer = setTimer(following(made, tick), commitmentId, 'due', Date.parse(dueAt));

  const [when, what] = [describeDue(made.data, locale), shorten(description)];
  const say = messages[locale.language];
  let promise = say.reminder.made({ when, what });
  if (colleague) promise = say.relay.made({ colleague: recipientName(owner), when, what });
  if (everyone)
    promise = say.group.made({ group: destination ?? say.group.everyone(), when, what });
  const chasing = chase ? [willChase(locale, chase)] : [];
  return {
    facts: [made, timer],
    lines: [
      promise,
      ...onlyIf(locale.language, action.condition),
      ...timesAhead(context, made.data),
      ...chasing,
    ],
  };
}

function approvalLines(
  { state: { config }, requester = '', locale }: ApprovalView,
  action: CreateCommitment,
): string[] {
  const { promise, colleague = requester, chase, description } = action;
  const group =
    action.everyone && (action.destination ?? messages[locale.language].group.everyone());
  const who = group ?? (promise ? config.name : nameOf(config, colleague));
  const chasing = chase ? [willChase(locale, chase)] : [];
  return [
    messages[locale.language].approval({
      who,
      when: describeDue(action, locale),
      what: quoted(description),
    }),
    ...onlyIf(locale.language, action.condition),
    ...chasing,
  ];
}

function approvalCard({ requester, language }: CardView, action: CreateCommitment): ApprovalCard {
  const { promise, colleague = requester, description, dueAt, recurrence, chase } = action;
  return {
    kind: 'reminder',
    to: promise ? null : (action.destination ?? colleague),
    text: description,
    dueAt,
    repeats: recurrence && describeRecurrence(recurrence, language),
    chases: chase !== undefined,
    chasesEvery: chase?.everyMs ? describeDuration(chase.everyMs, language) : undefined,
  };
}
