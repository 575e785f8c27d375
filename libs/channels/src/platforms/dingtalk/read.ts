import type { Inbound } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { z } from 'zod';

const Piece = z.object({ text: z.string(), downloadCode: z.string() }).partial();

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
  text: z.object({ content: z.string() }).optional(),
  content: z
    .object({
      richText: z.array(Piece),
      recognition: z.string(),
      downloadCode: z.string(),
      fileName: z.string(),
    })
    .partial()
    .optional()
    .catch(undefined),
});
type RobotMessage = z.infer<typeof RobotMessage>;

const KINDS = new Map<string, Attachment['kind']>([
  ['picture', 'image'],
  ['audio', 'audio'],
  ['video', 'video'],
  ['file', 'file'],
]);

export function readRobotMessage(message: RobotMessage): Inbound[] {
  const { text, content, senderStaffId } = message;
  const group = message.conversationType !== '1';
  // Somebody from another organisation has no staff id, and can be answered only in a group.
  const senderId = senderStaffId || (group ? message.senderId : undefined);
  if (!senderId) return [];

  // DingTalk transcribes a voice note itself.
  const words =
    text?.content ??
    content?.recognition ??
    content?.richText?.map((piece) => piece.text ?? '').join('') ??
    '';
  return [
    {
      kind: 'message',
      id: message.msgId,
      place: { conversation: group ? message.conversationId : senderId, group },
      sender: { id: senderId, name: message.senderNick },
      text: words.trim(),
      forwarded: ['1', 'true'].includes(String(message.isForwardMsg)) || undefined,
      // A group delivers nothing else.
      mentioned: group,
      replyTo: message.originalProcessQueryKey,
      sentAt: message.createAt,
      attachments: attachmentsOf(message),
    },
  ];
}

function attachmentsOf({ msgtype, content = {} }: RobotMessage): Attachment[] {
  if (msgtype === 'text') return [];
  if (content.richText) {
    return content.richText.flatMap(({ downloadCode: ref }): Attachment[] =>
      ref ? [{ kind: 'image', ref }] : [],
    );
  }
  return [
    { kind: KINDS.get(msgtype) ?? 'other', name: content.fileName, ref: content.downloadCode },
  ];
}
