import { namesIn } from '@onduty/attachments';
import { looksPasted } from '@onduty/conversations';
import {
  clockOf,
  firstThatFit,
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
import { filesIn } from './files.js';

/** Of a result, for its messages. The rest is for whatever stands beside them. */
const MESSAGES_CHARACTERS = RESULT_CHARACTERS - 3000;
export const TEXT_CHARACTERS = 1500;

/** As many of the messages as a result has room for, and what follows for a turn from reading those. */
export function showing(
  context: LookupContext,
  all: HistoryMessage[],
  shorten: (text: string) => string,
) {
  const files = filesIn(context, all);
  const messages = firstThatFit(
    all.map((message) => ({
      ...shown(context, message, shorten(message.text)),
      attachments: namesIn(files, message.eventId),
    })),
    MESSAGES_CHARACTERS,
  );
  const read = all.slice(0, messages.length);
  return {
    messages,
    files: files.filter(({ message }) => read.some(({ eventId }) => eventId === message.id)),
    ...trustIn(context, read),
  };
}

function shown(context: LookupContext, message: HistoryMessage, text: string) {
  const { state, trigger } = context;
  const { scope, sentAt, isRelayed } = message;
  return {
    at: clockOf(sentAt, trigger.turn.speaker.zone),
    from: scope.byEmployee ? 'you' : senderName(state, message),
    conversation: isHere(context, message) ? undefined : conversationName(state, scope),
    [isRelayed && !scope.byEmployee ? 'forwarded_from_somebody_else' : 'text']: text,
  };
}

function trustIn(context: LookupContext, messages: HistoryMessage[]): Omit<Found, 'data'> {
  const typed = messages.filter((message) => isTypedByMember(context, message));
  return {
    isOutsideText: messages.some((message) => isOutsideText(context, message)),
    memberLinks: typed.flatMap(({ text }) => linksIn(text)),
  };
}

function isOutsideText(context: LookupContext, message: HistoryMessage): boolean {
  const { state, trigger } = context;
  const { scope, isRelayed, text, attachments } = message;
  if (attachments.some(({ name }) => name !== undefined)) return true;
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
