import { looksPasted } from '@onduty/conversations';
import {
  clockOf,
  isSameConversation,
  RESULT_CHARACTERS,
  type Found,
  type LookupContext,
} from '@onduty/kernel';
import { isSamePerson, memberOf } from '@onduty/people';
import { linksIn } from '@onduty/text';
import type { HistoryMessage } from '../message.js';
import { senderName } from '../sender.js';
import { addressNow, conversationName } from '../visibility.js';

/** Of a result, for its messages. The rest is for whatever stands beside them. */
export const MESSAGES_CHARACTERS = RESULT_CHARACTERS - 3000;
export const TEXT_CHARACTERS = 1500;

/** A message as a model reads it, with as much of its text as it is to get. */
export function shown(context: LookupContext, message: HistoryMessage, text: string) {
  const { state, trigger } = context;
  const { scope, sentAt, isRelayed, attachments } = message;
  return {
    at: clockOf(sentAt, trigger.turn.speaker.zone),
    from: scope.byEmployee ? 'you' : senderName(state, message),
    conversation: isHere(context, message) ? undefined : conversationName(state, scope),
    [isRelayed && !scope.byEmployee ? 'forwarded_from_somebody_else' : 'text']: text,
    attachments: attachments.length > 0 ? attachments : undefined,
  };
}

/** What follows for a turn from having read these messages. */
export function trustIn(context: LookupContext, messages: HistoryMessage[]): Omit<Found, 'data'> {
  const typed = messages.filter((message) => isTypedByMember(context, message));
  return {
    isOutsideText: messages.some((message) => isOutsideText(context, message)),
    memberLinks: typed.flatMap(({ text }) => linksIn(text)),
  };
}

function isOutsideText(context: LookupContext, message: HistoryMessage): boolean {
  const { state, trigger } = context;
  const { scope, isRelayed, text } = message;
  if (isRelayed || (!scope.byEmployee && looksPasted(text))) return true;
  if (isSamePerson(state.config, trigger.turn.speaker.person, scope.person)) return false;
  return !isHere(context, message) || memberOf(state.config, scope.person) === undefined;
}

function isTypedByMember({ state }: LookupContext, { scope, isRelayed, text }: HistoryMessage) {
  const isMember = !scope.byEmployee && memberOf(state.config, scope.person) !== undefined;
  return isMember && !isRelayed && !looksPasted(text);
}

function isHere({ state, trigger }: LookupContext, { scope }: HistoryMessage): boolean {
  return isSameConversation(addressNow(state, scope), trigger.turn.address);
}
