import { talkOf, type TalkContext, type WrittenLine } from '@onduty/conversations';
import type { Grounds } from '@onduty/delivery';
import {
  authorityOf,
  isSameConversation,
  type Decision,
  type Employee,
  type RuleContext,
} from '@onduty/kernel';
import {
  asksForDeed,
  asksForNews,
  asksForWriting,
  concernsRequest,
  deedsIn,
  reportsDeed,
  type Deed,
} from '@onduty/language';
import { scopeOfMemory } from '@onduty/memory';
import { mayName } from '@onduty/people';
import { hasEnded, hasSucceeded, type Task } from '@onduty/tasks';
import { bearsOn } from '@onduty/text';

/** Whether a model's words say that the employee did work for which it has no completed task. */
export function isUnproven(
  context: RuleContext,
  text: string,
  { claimsDone, cites = '', hasEvidence }: Grounds,
) {
  const { state, decision } = context;
  if (state.tasks.all.get(cites)?.status === 'completed') return false;
  const reviewed = state.tasks.all.get(decision.data.turn?.review ?? '');
  if (reviewed && hasSucceeded(state.tasks, reviewed)) return false;

  if (!claimsDone && asksForWriting(lastWordsIn(context))) return false;

  const deeds = deedsIn(text);
  // News asks for no work, so a deed in it is the employee's only if the employee says "I".
  const isNews = decision.data.intent === 'news';
  if (claimsDone && !isNews && deeds.length === 0) return true;
  return deeds
    .filter(
      (deed) =>
        deed.doer === 'speaker' ||
        (!isNews && (claimsDone || (!hasEvidence && isOwn(context, deed)))),
    )
    .some((deed) => !wasCompleted(context, deed));
}

/** Marks each message that only reports what its turn has read, since the validator cannot read that. */
export function withEvidence(state: Employee, decision: Decision, evidence: string[]): Decision {
  const context = { state, decision, authority: authorityOf(decision) };
  const actions = decision.data.actions.map((action) => {
    if (action.type !== 'SEND_MESSAGE' || !action.model) return action;
    const deeds = deedsIn(action.content);
    const isReport =
      deeds.length > 0 && deeds.every((deed) => isReportedIn(context, evidence, deed));
    return isReport
      ? { ...action, model: { ...action.model, hasEvidence: true as const } }
      : action;
  });
  return { ...decision, data: { ...decision.data, actions } };
}

function isReportedIn(context: TalkContext, texts: string[], deed: Deed): boolean {
  const request = lastRequestFor(context, deed)?.text ?? '';
  return texts.some((text) => reportsDeed(text, deed) && concernsRequest(text, request, deed));
}

/** Words that name nobody are about the employee when it was to do the work, and nobody else has. */
function isOwn(context: RuleContext, deed: Deed): boolean {
  const request = lastRequestFor(context, deed);
  const wasToDoIt =
    (deed.doer === 'implied' && !asksForNews(lastWordsIn(context))) ||
    request !== undefined ||
    workInHand(context).some((title) => bearsOn(title, deed.verb));
  if (!wasToDoIt) return false;
  const facts = [...context.state.memories.values()].filter(
    (memory) => memory.kind === 'fact' && mayName(context, scopeOfMemory(memory)),
  );
  const texts = [...talkIn(context), ...facts].map(({ text }) => text);
  return !isReportedIn(context, texts, deed);
}

/** By a task that the turn was shown, unless the same has been asked for again since. */
function wasCompleted(context: RuleContext, deed: Deed): boolean {
  const askedAt = lastRequestFor(context, deed)?.at ?? -Infinity;
  return tasksHere(context).some(
    ({ status, title, reason, movedAt }) =>
      status === 'completed' && bearsOn(`${title}\n${reason}`, deed.verb) && askedAt <= movedAt,
  );
}

function lastRequestFor(context: TalkContext, deed: Deed): WrittenLine | undefined {
  return talkIn(context).findLast(
    ({ person, text }) => person === context.authority.person && asksForDeed(text, deed),
  );
}

function lastWordsIn(context: RuleContext): string {
  return talkOf(context).findLast(({ person }) => person === context.authority.person)?.text ?? '';
}

/** "Remind me to deploy" asks for no deployment, and the "done" that answers it reports none. */
function talkIn(context: TalkContext): WrittenLine[] {
  return talkOf(context).filter(({ handledByRules }) => !handledByRules);
}

/** The titles of its open tasks here, and of those that this decision makes. */
function workInHand(context: RuleContext): string[] {
  const made = context.decision.data.actions.filter((action) => action.type === 'CREATE_TASK');
  const open = tasksHere(context).filter(({ status }) => !hasEnded(status));
  return [...made, ...open].map(({ title }) => title);
}

function tasksHere({ state, decision }: RuleContext): Task[] {
  const { turn } = decision.data;
  return [...state.tasks.all.values()].filter(
    ({ requester }) => turn && isSameConversation(requester.address, turn.address),
  );
}
