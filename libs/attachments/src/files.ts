import { lineOfMessage, withLine, type Line } from '@onduty/conversations';
import {
  Attachment,
  ChannelName,
  conversationKey,
  EmployeeId,
  freeText,
  type Employee,
  type LookupContext,
  type Received,
  type TurnInput,
} from '@onduty/kernel';
import { canSee, scopeOfLine, viewerOfTurn } from '@onduty/people';
import { clip } from '@onduty/text';
import type { z } from 'zod';

/** The latest. They are all in the prompt. */
const MOST_IN_REACH = 40;
const NAME_CHARACTERS = 100;
const EXTENSION = /\.[a-z\d]{1,5}$/i;
/** On a phone, a file and the words about it are two messages. */
const BELONGS_WITHIN_MS = 10 * 60_000;

/** An attachment, with all that it takes to fetch it. */
export const SharedFile = Attachment.omit({ expires: true }).extend({
  name: freeText,
  /** Whose account on the channel knows its `ref`. */
  employee: EmployeeId,
  channel: ChannelName,
});
export type SharedFile = z.infer<typeof SharedFile>;

/** A message that files came with. */
export interface Carrier {
  /** Of its event. */
  id: string;
  person: string;
  sentAt: number;
  channel: SharedFile['channel'];
  attachments: Attachment[];
}

export interface FileInReach {
  file: SharedFile;
  message: Carrier;
  /** Among that message's files. */
  index: number;
  /** For one that the prompt lists: what it is called there, such as "file (2).pdf". */
  label?: string;
}

declare module '@onduty/kernel' {
  interface Found {
    /** Those that it names, which the turn can now read. */
    files?: FileInReach[];
  }
}

type Reach = Pick<TurnInput, 'turn' | 'messages'>;

/** Not a sticker or a location, which have nothing to fetch. */
export function hasFile({ data }: Received): boolean {
  return data.attachments?.some(canBeFetched) ?? false;
}

function canBeFetched({ blob, ref }: Attachment): boolean {
  return blob !== undefined || ref !== undefined;
}

/** The files of the latest messages that a turn's readers can see, newest message first. */
export function filesInReach(state: Employee, reach: Reach, now: number): FileInReach[] {
  const { channel } = reach.turn.address;
  const messages = visibleLines(state, reach, now)
    .reverse()
    .map(({ id, person = '', at, sentAt = at, attachments = [] }) => {
      return { id, person, sentAt, channel, attachments };
    });
  return labelled(filesOf(state, messages, []).slice(0, MOST_IN_REACH));
}

/** Whoever made a file chose its name, so that is outside text, and no prompt has it. */
function labelled(files: FileInReach[]): FileInReach[] {
  const taken = new Set(files.map(({ file }) => file.name));
  return files.map((one) => {
    const { kind, name } = one.file;
    taken.delete(name);
    const label = unusedName({ kind, name: kind + (EXTENSION.exec(name)?.[0] ?? '') }, taken);
    taken.add(name).add(label);
    return { ...one, label };
  });
}

/** The same, and those that the turn's look-ups have found since. */
export function filesKnown({ state, trigger, tick, found }: LookupContext): FileInReach[] {
  return [...filesInReach(state, trigger, tick.now), ...found.flatMap(({ files = [] }) => files)];
}

/** Each has a name of its own. One that is `known` keeps the name that the model has for it. */
export function filesOf(state: Employee, messages: Carrier[], known: FileInReach[]): FileInReach[] {
  const taken = new Set(known.flatMap(({ file, label = [] }) => [file.name, label].flat()));
  return messages.flatMap((message) => {
    const named = known.filter((one) => one.message.id === message.id);
    return message.attachments.map((attachment, index) => {
      const name =
        named.find((one) => one.index === index)?.file.name ?? unusedName(attachment, taken);
      taken.add(name);
      const file = { ...attachment, name, employee: state.id, channel: message.channel };
      return { file, message, index };
    });
  });
}

function visibleLines(state: Employee, { turn, messages }: Reach, now: number): Line[] {
  const { inbox, conversations } = state;
  const key = conversationKey(turn.address);
  const waiting = [...(inbox.lanes.get(key)?.waiting.values() ?? [])];
  const last = waiting.findIndex(({ id }) => id === messages.at(-1)?.id);
  return waiting
    .slice(0, last + 1)
    .filter(({ id }) => !inbox.recalled.has(id))
    .flatMap((message) => lineOfMessage(inbox, message) ?? [])
    .reduce(withLine, conversations.get(key)?.tail ?? [])
    .filter((line) => canSee(state, viewerOfTurn(turn), scopeOfLine(line, turn.address), now));
}

/** The newest keeps its name, and the one before it is "report (2).pdf". */
function unusedName({ name = '', kind }: Attachment, taken: Set<string>): string {
  const plain = clip(name.trim(), NAME_CHARACTERS) || kind;
  const dot = plain.lastIndexOf('.');
  const [stem, extension] = dot > 0 ? [plain.slice(0, dot), plain.slice(dot)] : [plain, ''];
  let unused = plain;
  for (let copy = 2; taken.has(unused); copy++) unused = `${stem} (${copy})${extension}`;
  return unused;
}

/** For the prompt: the labels of one message's files, if it has any. */
export function labelsIn(files: FileInReach[], messageId: string): string[] | undefined {
  const labels = files
    .filter(({ message }) => message.id === messageId)
    .flatMap(({ label }) => label ?? []);
  return labels.length > 0 ? labels : undefined;
}

/** For a look-up's result: the names of one message's files, if it has any. */
export function namesIn(files: FileInReach[], messageId: string): string[] | undefined {
  const names = files
    .filter(({ message }) => message.id === messageId)
    .map(({ file }) => file.name);
  return names.length > 0 ? [...new Set(names)] : undefined;
}

/** A model may write a name in another case, or compose its accents as macOS does not. */
export function fileNamed(files: FileInReach[], name: string): FileInReach | undefined {
  const folded = (text: string) => text.normalize('NFKC').toLowerCase();
  return (
    files.find(({ file, label }) => file.name === name || label === name) ??
    files.find(({ file }) => folded(file.name) === folded(name))
  );
}

/**
 * What "this" is in a request: its own files, or those of the message that it replies to, or those
 * that its sender has just sent without a word.
 */
export function filesMeant(state: Employee, reach: Reach, now: number): SharedFile[] {
  const { turn, messages } = reach;
  const isNew = (line: Line) => messages.some(({ id }) => id === line.id);
  const isAnswered = ({ externalId }: Line) =>
    messages.some(({ data }) => (data.replyTo ?? data.address.thread) === externalId);
  const lines = visibleLines(state, reach, now);
  const theirs = lines.filter((line) => line.person === turn.speaker.person && !isNew(line));
  const wordless = theirs.slice(
    theirs.findLastIndex(({ text, at }) => text.trim() !== '' || now - at > BELONGS_WITHIN_MS) + 1,
  );

  // A voice note with a transcript is the request itself.
  const files = filesInReach(state, reach, now).filter(
    ({ file }) => canBeFetched(file) && file.transcript === undefined,
  );
  const meant = [lines.filter(isNew), lines.filter(isAnswered), wordless]
    .map((some) => files.filter(({ message }) => some.some(({ id }) => id === message.id)))
    .find(({ length }) => length > 0);
  return meant?.map(({ file }) => file) ?? [];
}
