import { lineOfMessage, type Line } from '@onduty/conversations';
import type { LogEvent, LookupContext } from '@onduty/kernel';
import { scopeOfLine } from '@onduty/people';
import { linesBefore } from '../model/conversation.js';
import { isVisible } from './records.js';

/** The conversation at hand, oldest first, and then the turn's own messages. */
export function linesVisible(context: LookupContext): Line[] {
  const { state, trigger } = context;
  const own = trigger.messages.flatMap((message) => lineOfMessage(state.inbox, message) ?? []);
  const others = linesBefore(state, trigger).filter(
    (line) => !own.some(({ id }) => id === line.id),
  );
  return [...others, ...own].filter((line) =>
    isVisible(context, scopeOfLine(line, trigger.turn.address)),
  );
}

declare module '@onduty/kernel' {
  interface Reads {
    /** The events that "why" shows for an id, whoever may see them. Of a long story, its two ends. */
    story: { query: { id: string }; result: LogEvent[] };
  }
}
