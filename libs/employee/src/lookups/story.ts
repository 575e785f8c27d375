import { type Line } from '@onduty/conversations';
import { conversationKey, type LogEvent, type LookupContext } from '@onduty/kernel';
import { scopeOfLine } from '@onduty/people';
import { isVisible } from './records.js';

/** The conversation at hand, oldest first. */
export function linesVisible(context: LookupContext): Line[] {
  const { address } = context.trigger.turn;
  const tail = context.state.conversations.get(conversationKey(address))?.tail ?? [];
  return tail.filter((line) => isVisible(context, scopeOfLine(line, address)));
}

declare module '@onduty/kernel' {
  interface Reads {
    /** The events that "why" shows for an id, whoever may see them. Of a long story, its two ends. */
    story: { query: { id: string }; result: LogEvent[] };
  }
}
