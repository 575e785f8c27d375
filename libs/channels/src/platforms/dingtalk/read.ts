import type { Inbound, InboundMessage } from '@onduty/conversations';
import { z } from 'zod';
import { lenient } from '../kit/lenient.js';
import { forwarding, quoting } from '../kit/quotes.js';
import { CHAT_RECORD, Content, readContent } from './message-content.js';

const Replied = z.object({
  msgType: z.string().default('text'),
  senderNick: lenient(z.string()),
  content: lenient(Content),
});

/** `sessionWebhook` is left out on purpose: it is a credential, and expires. */
export const RobotMessage = z.object({
  msgId: z.string(),
  msgtype: z.string(),
  conversationId: z.string(),
  conversationType: z.string(),
  senderStaffId: z.string().optional(),
  senderId: z.string().optional(),
  senderNick: z.string().optional(),
  /** A number or a string, by different accounts. */
  createAt: z.coerce.number().optional().catch(undefined),
  originalProcessQueryKey: z.string().optional(),
  /** Not documented, and seen as "1". */
  isForwardMsg: z.unknown().optional(),
  text: z.object({ content: z.string(), repliedMsg: lenient(Replied) }).optional(),
  content: lenient(Content),
});
type RobotMessage = z.infer<typeof RobotMessage>;

export function readRobotMessage(message: RobotMessage): Inbound[] {
  const { msgtype, text, content, conversationId, senderStaffId } = message;
  const group = message.conversationType !== '1';
  // Somebody from another organisation has no staff id, and can be answered only in a group.
  const senderId = senderStaffId || (group ? message.senderId : undefined);
  if (!senderId) return [];

  const said = readContent(msgtype, { ...content, text: text?.content });
  const own: InboundMessage = {
    kind: 'message',
    id: message.msgId,
    place: group
      ? { conversation: conversationId, group }
      : { conversation: senderId, chat: conversationId, group },
    sender: { id: senderId, name: message.senderNick },
    text: said.text,
    forwarded: ['1', 'true'].includes(String(message.isForwardMsg)) || undefined,
    // A group delivers nothing else.
    mentioned: group,
    replyTo: message.originalProcessQueryKey,
    sentAt: message.createAt,
    attachments: said.attachments,
  };
  if (msgtype === CHAT_RECORD) return [forwarding(own, said)];
  const replied = text?.repliedMsg;
  return [
    quoting(
      own,
      replied && { ...readContent(replied.msgType, replied.content), sender: replied.senderNick },
    ),
  ];
}
