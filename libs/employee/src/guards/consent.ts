import { looksPasted, ownWordsOf, talkOf } from '@onduty/conversations';
import type { Action, RuleContext, Employee, EmployeeConfig, Ruling } from '@onduty/kernel';
import { asksToKeepBack, asksToTell } from '@onduty/language';
import { isSamePerson, personOf } from '@onduty/people';
import { commitmentsOf } from '@onduty/reminders';
import { isQuotedFrom } from '@onduty/text';
import { definitionOf, unwrapped } from '../action-table.js';

/** "Tell her that it is late" names her in a message just before. */
const NAMED_WITHIN_MESSAGES = 3;

const THE_MANAGER = ['manager', 'boss', '老板', '经理', '领导', '主管'];

/**
 * Those before whom a model's action would put words from a direct chat, or its own words in a person's
 * name, although that person has not sent them there. They are keys of `people` or `destinations`, or a group's id.
 */
export function unintendedReaders(context: RuleContext, action: Action, ruling: Ruling): string[] {
  const { state, decision } = context;
  const { turn, by } = decision.data;
  if (by !== 'model' || !turn || ruling.rule.startsWith('grant:')) return [];

  const isOther = (reader: string) => !isSamePerson(state.config, turn.speaker.person, reader);
  const recipients = definitionOf(action).readers?.(context, action).filter(isOther) ?? [];
  const isInTheirName = ruling.rule === 'own-words';
  if (isInTheirName && !hasTheirWords(context, action)) return recipients;
  if (approversToOffer(context, action, ruling).length > 0) return recipients;
  if (turn.address.group && !(isInTheirName && action.type === 'SEND_MESSAGE')) return [];

  const approvers = ruling.outcome === 'needs_approval' ? ruling.approvers.filter(isOther) : [];
  // They alone approve it, and so see it before anybody else does.
  if (ruling.outcome === 'needs_approval' && approvers.length === 0) return [];

  // What is meant for a group is no secret from its approver.
  const isForGroup = recipients.some((reader) => !personOf(state.config, reader));
  const readers = [...new Set(isForGroup ? recipients : [...recipients, ...approvers])];

  // Whoever waits for an answer is on the model's mind, and being named is then no sign.
  const waiting = waitingForAnswer(state, turn.speaker.person);
  // Asking for work is sending it to whoever does it or approves it.
  const isWork = ['CREATE_TASK', 'CREATE_ROUTINE', 'CHANGE_ROUTINE'].includes(
    unwrapped(action).type,
  );
  const isIntended = (reader: string) =>
    !waiting.includes(reader) && (isWork || wasSentTo(context, reader));
  return readers.every(isIntended) ? [] : readers;
}

/** Who would have to approve a model's message. They are asked only if its requester wants that. */
export function approversToOffer(
  { state, decision, authority }: RuleContext,
  action: Action,
  ruling: Ruling,
): string[] {
  if (decision.data.by !== 'model' || !authority.attended) return [];
  if (action.type !== 'SEND_MESSAGE' || ruling.outcome !== 'needs_approval') return [];
  return ruling.approvers.filter((one) => !isSamePerson(state.config, authority.person, one));
}

/** A message must come from the very request to pass it on, and not from what they said around it. */
function hasTheirWords(context: RuleContext, action: Action): boolean {
  const words = definitionOf(action).words?.(context.state, action) ?? '';
  if (action.type !== 'SEND_MESSAGE') return isQuotedFrom(words, ownWordsOf(context));
  return lastSaid(context).some(
    (text) => asksToTell(text) && !looksPasted(text) && isQuotedFrom(words, text),
  );
}

function lastSaid(context: RuleContext): string[] {
  return talkOf(context)
    .filter(({ person }) => person === context.authority.person)
    .slice(-NAMED_WITHIN_MESSAGES)
    .map(({ text }) => text);
}

function waitingForAnswer({ commitments }: Employee, person: string): string[] {
  return commitmentsOf(commitments, [person])
    .filter(({ owner, told, status }) => owner.person === person && told && status !== 'overdue')
    .filter(({ answer }) => answer === undefined)
    .flatMap(({ requester }) => requester?.recipient.person ?? []);
}

/** A name alone is not enough, since people also talk about each other. */
function wasSentTo(context: RuleContext, reader: string): boolean {
  const said = lastSaid(context);
  const names = namesOf(context.state.config, reader);
  const isNamed = said.some((text) => names.some((name) => isQuotedFrom(name, text)));
  return isNamed && said.some(asksToTell) && !said.some(asksToKeepBack);
}

function namesOf(config: EmployeeConfig, reader: string): string[] {
  const { name = '', role = '', aliases = [], channels = {} } = personOf(config, reader) ?? {};
  const [firstName = ''] = name.split(' ');
  const titles = reader === config.manager ? THE_MANAGER : [];
  // A mention on Slack comes as an id.
  return [reader, name, firstName, role, ...titles, ...aliases, ...Object.values(channels)];
}
