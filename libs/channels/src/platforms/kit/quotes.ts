import type { InboundMessage } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';

/** What one message holds. `sender` is a name. */
export interface Said {
  text: string;
  sender?: string;
  attachments: Attachment[];
}

/** Several messages as one, in which each line says whose it is. */
export function joined(all: Said[]): Said {
  if (all.length === 1 && all[0]) return all[0];
  return {
    text: all
      .filter(({ text }) => text !== '')
      .map(signed)
      .join('\n'),
    attachments: all.flatMap(({ attachments }) => attachments),
  };
}

export function quoting(message: InboundMessage, said: Said | undefined): InboundMessage {
  if (!said) return message;
  const { text, sender } = said;
  return {
    ...message,
    quoted: text === '' ? undefined : { text, sender },
    attachments: [...(message.attachments ?? []), ...filesOf(said)],
  };
}

/** For a message that is nothing but other people's. */
export function forwarding(message: InboundMessage, said: Said): InboundMessage {
  const text = said.text && signed(said);
  const files = filesOf(said);
  const isUnreadable = text === '' && files.length === 0;
  return {
    ...message,
    text,
    forwarded: true,
    attachments: isUnreadable ? [{ kind: 'other' }] : files,
  };
}

function signed({ text, sender }: Said): string {
  return sender ? `${sender}: ${text}` : text;
}

/** What is heard in an `audio` counts as the sender's words, so somebody else's is only a file. */
function filesOf({ attachments }: Said): Attachment[] {
  return attachments
    .filter(({ ref }) => ref !== undefined)
    .map((one) => (one.kind === 'audio' ? { ...one, kind: 'file', transcript: undefined } : one));
}
