import {
  conversationKey,
  getOrAdd,
  type Address,
  type Attachment,
  type DialogueState,
  type EmployeeState,
  type Language,
  type MessageKind,
  type Offer,
} from '@onduty/kernel';

const TAIL_LENGTH = 30;
const KEPT_CHARACTERS = 1000;
/** A word that follows a line more closely than this may have been typed for the one before. */
export const TIME_TO_READ_MS = 5000;

/** One message of a conversation, from either side. */
export interface Line {
  /** The id of its `message.received` or `message.queued` event. */
  id: string;
  /** Absent when the employee said it. */
  person?: string;
  /** To whom the employee said it. */
  to?: string;
  /** One id may be used both for a group and in private, so each line says which it was. */
  group: boolean;
  /** A plain request that the rules dealt with, which leaves nothing to think about. */
  handledByRules?: boolean;
  text: string;
  /** Somebody else's words, which a person quoted or forwarded. */
  quoted?: string;
  /** The id that the channel gave the message which is quoted. */
  quotedId?: string;
  /** The employee's, if it repeats outside text: the kind of message that it is. */
  outsideText?: MessageKind;
  attachments?: Attachment[];
  at: number;
  /** A person's: when they wrote it, which may be long before it arrived. */
  sentAt?: number;
  /** A person's: its place among the messages in the log, since two may have the same time. */
  order?: number;
  /** The employee's: when it went out. An answer can reach the log before its receipt does. */
  attemptedAt?: number;
  /** The id that the channel gave it. */
  externalId?: string;
  /** Those of its earlier pieces, if it was split. */
  pieceIds?: string[];
  commitmentIds: string[];
}

export interface Participant {
  heardAt: number;
  /** When the channel last showed that they are in this group. */
  inGroupAt?: number;
  language?: Language;
  dialogue?: DialogueState;
  dialogueAt: number;
  /** The model asked them something, so even their "ok" is for the model. */
  askedByModel?: { traceId?: string };
  /** It lasts until their next turn. */
  offer?: Offer & {
    policyVersion: number;
    thread?: string;
    /** Its question, once that has been delivered. */
    lineId?: string;
    /** The unread messages that were in the log when its question went out. */
    precededBy?: string[];
  };
}

export interface Conversation {
  activeAt: number;
  tail: Line[];
  participants: Map<string, Participant>;
}

/** Kept in order of their last activity, so that idle ones are found at the front. */
export type Conversations = Map<string, Conversation>;

/** By the key of the old conversation. */
export type MovedGroups = Map<string, { from: string; to: Address }>;

export function touchConversation(all: Conversations, address: Address, at: number): Conversation {
  const key = conversationKey(address);
  const conversation = all.get(key) ?? { activeAt: at, tail: [], participants: new Map() };
  conversation.activeAt = at;
  all.delete(key);
  all.set(key, conversation);
  return conversation;
}

export function participantIn(conversation: Conversation, person: string): Participant {
  return getOrAdd(conversation.participants, person, () => ({ heardAt: 0, dialogueAt: 0 }));
}

export function addLine(conversation: Conversation, line: Line): void {
  conversation.tail = withLine(conversation.tail, line).slice(-TAIL_LENGTH);
}

/** Bursts are decided sender by sender, so a person's line may belong before some that are there. */
export function withLine(lines: Line[], line: Line): Line[] {
  const { order, at } = line;
  const isLater = (other: Line) =>
    order !== undefined && ((other.order ?? 0) > order || (other.attemptedAt ?? 0) > at);
  const place = lines.findIndex(isLater);
  return lines.toSpliced(place === -1 ? lines.length : place, 0, withText(line, line.text));
}

export function withText(line: Line, text: string): Line {
  return { ...line, text: kept(text), ...(line.quoted && { quoted: kept(line.quoted) }) };
}

function kept(text: string): string {
  return text.slice(0, KEPT_CHARACTERS).toWellFormed();
}

/** The employee's own message that goes by an id: ours, or the one that the channel gave it. */
export function ownLine(conversation: Conversation | undefined, id: string): Line | undefined {
  return conversation?.tail.findLast(
    (line) =>
      line.person === undefined &&
      (line.id === id || line.externalId === id || line.pieceIds?.includes(id)),
  );
}

/** A conversation's latest lines, oldest first. */
export function tailOf(state: EmployeeState, address: Address): Line[] {
  return state.conversations.get(conversationKey(address))?.tail ?? [];
}

export function findParticipant(state: EmployeeState, address: Address, person: string) {
  return state.conversations.get(conversationKey(address))?.participants.get(person);
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    conversations: Conversations;
    movedGroups: MovedGroups;
  }
}
