import { talkOf } from '@onduty/conversations';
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
 * Those before whom a model's action would put words from a direct chat, although its person has not
 * sent them there. They are keys of `people` or `destinations`, or a group's id.
 */
export function unintendedReaders(context: RuleContext, action: Action, ruling: Ruling): string[] {
  const { state, decision } = context;
  const { turn, by } = decision.data;
  if (by !== 'model' || !turn || turn.address.group || ruling.rule.startsWith('grant:')) return [];

  const isOther = (reader: string) => !isSamePerson(state.config, turn.speaker.person, reader);
  const approvers = ruling.outcome === 'needs_approval' ? ruling.approvers.filter(isOther) : [];
  // They alone approve it, and so see it before anybody else does.
  if (ruling.outcome === 'needs_approval' && approvers.length === 0) return [];

  const recipients = definitionOf(action).readers?.(context, action).filter(isOther) ?? [];
  // Once a member has said yes to its words they are their own, and need no approver.
  const isRelay =
    action.type === 'CREATE_COMMITMENT' && personOf(state.config, turn.speaker.person);
  if (isRelay && approvers.length > 0) return recipients;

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

function waitingForAnswer({ commitments }: Employee, person: string): string[] {
  return commitmentsOf(commitments, [person])
    .filter(({ owner, told, status }) => owner.person === person && told && status !== 'overdue')
    .flatMap(({ requester }) => requester?.recipient.person ?? []);
}

/** A name alone is not enough, since people also talk about each other. */
function wasSentTo(context: RuleContext, reader: string): boolean {
  const said = talkOf(context)
    .filter(({ person }) => person === context.authority.person)
    .slice(-NAMED_WITHIN_MESSAGES)
    .map(({ text }) => text);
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
