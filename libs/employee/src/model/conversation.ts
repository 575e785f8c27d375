import { lineOfMessage, tailOf, withLine, type Line } from '@onduty/conversations';
import { conversationKey, type Employee, type TurnInput } from '@onduty/kernel';
import { noiseIn } from '../turns/attention.js';

/**
 * The conversation before a turn's messages, in the order in which it was said. If others wrote in
 * between, it goes on through those messages, since an answer means nothing apart from its question.
 */
export function linesBefore(state: Employee, { turn, messages }: TurnInput): Line[] {
  const tail = tailOf(state, turn.address);
  const last = messages.at(-1);
  if (!last) return tail;

  const key = conversationKey(turn.address);
  const waiting = [...(state.inbox.lanes.get(key)?.waiting.values() ?? [])];
  const lines = waiting
    .slice(0, waiting.indexOf(last) + 1)
    .filter((message) => !noiseIn(state, message))
    .flatMap((message) => lineOfMessage(state.inbox, message) ?? [])
    .reduce(withLine, tail);
  const isNew = (line: Line) => messages.some(({ id }) => id === line.id);
  const lastOther = lines.findLastIndex((line) => !isNew(line) && line.person !== undefined);
  const isInterleaved = lines.slice(0, lastOther + 1).some(isNew);
  return isInterleaved ? lines : lines.filter((line) => !isNew(line));
}
