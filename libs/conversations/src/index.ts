export { isAddressed, isForward, isUnreadable, quotedLine } from './addressed.js';
export { nextBurst } from './bursts.js';
export { CONVERSATION_EVENTS, News, NewsItem, Pace } from './events.js';
export { expireConversations, foldConversations } from './fold.js';
export type { Inbound, InboundMessage, Place, Sender } from './inbound.js';
export {
  admitMessage,
  admitNews,
  emptyInbox,
  eventIdentity,
  holdLane,
  isRedelivery,
  lineOfMessage,
  messageIdentity,
  releaseLane,
  SEEN_FOR_MS,
  takeInput,
  type ActionRequest,
  type Fired,
  type NewsEvent,
  type ReviewInput,
} from './inbox.js';
export {
  externalId,
  IncomingMessage,
  type IncomingFile,
  isTooLong,
  MAX_QUOTED_CHARACTERS,
  MAX_TEXT_CHARACTERS,
} from './incoming-message.js';
export { MAX_BYTES_OF_FILES, MAX_FILE_BYTES, MESSAGES_PER_MINUTE } from './limits.js';
export { isOutsideMessage, looksPasted, outsideTextIn, splitPasted } from './outside-text.js';
export type { CommandContext, MessageContext } from './contexts.js';
export {
  addLine,
  findParticipant,
  ownLine,
  participantIn,
  touchConversation,
  withLine,
  type Line,
  type MovedGroups,
  type Participant,
  tailOf,
  TIME_TO_READ_MS,
} from './state.js';
export { ownWordsOf, talkOf, type TalkContext, type WrittenLine } from './talk.js';
export { AWAITED_NOTICE, tell } from './tell.js';
export { replacesOffer } from './offers.js';
