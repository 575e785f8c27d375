import { fileNamed, filesKnown, filesOf, type FileInReach } from '@onduty/attachments';
import { read, type Lookup, type LookupContext } from '@onduty/kernel';
import type { HistoryMessage } from '../message.js';
import { MAX_QUERY_CHARACTERS, searchFor } from '../search.js';
import { askedAt, filterOf } from './filter.js';

/** Talk about a file can rank above the message that it came with. */
const MESSAGES_SOUGHT = 100;

/** The files of these messages, by the names under which the turn can read them. */
export function filesIn(context: LookupContext, messages: HistoryMessage[]): FileInReach[] {
  const carriers = messages
    .map(({ eventId: id, scope: { person, address }, sentAt, attachments }) => {
      return { id, person, sentAt, channel: address.channel, attachments };
    })
    .sort((one, other) => other.sentAt - one.sentAt);
  return filesOf(context.state, carriers, filesKnown(context));
}

/** The latest file with this name that the turn's readers can see, however long ago it was sent. */
export function* earlierFile(
  context: LookupContext,
  name: string,
): Lookup<FileInReach | undefined> {
  const { state, trigger } = context;
  const words = name.slice(0, MAX_QUERY_CHARACTERS);
  const question = { words, askedAt: askedAt(context), zone: trigger.turn.speaker.zone };
  const search = searchFor(state, question, filterOf(context, {}), MESSAGES_SOUGHT);
  return fileNamed(filesIn(context, yield* read('search', search)), name);
}
