import { fileNamed, filesKnown, type FileInReach, type SharedFile } from '@onduty/attachments';
import { isForward } from '@onduty/conversations';
import { earlierFile } from '@onduty/history';
import {
  clockOf,
  LookupFailed,
  pageOf,
  parseJson,
  read,
  type EventData,
  type Found,
  type Image,
  type Lookup,
  type LookupContext,
  type LookupDefinition,
} from '@onduty/kernel';
import { attribution } from '@onduty/people';
import { z } from 'zod';

type Opened = { kind: 'text' | 'speech'; text: string } | { kind: 'image'; image: Image };

declare module '@onduty/kernel' {
  interface Reads {
    attachment: { query: SharedFile; result: Opened };
  }
}

const Fields = z.object({
  name: z.string().trim(),
  page: z.coerce.number().int().positive().optional(),
});
type Fields = z.infer<typeof Fields>;

const Source = z.object({ message: z.string() });

const NEW_RECORDING =
  'If it is the speaker talking to you, answer it as you would their typed words.';

export const readAttachment: LookupDefinition<Fields> = {
  name: 'read_attachment',
  description: 'Reads a file, picture or voice note, new or old, by its name in "attachments".',
  schema: Fields,
  run,
};

function* run(context: LookupContext, { name, page = 1 }: Fields): Lookup<Found> {
  const { state, trigger } = context;
  const source = yield* find(context, name);
  const { file, message } = source;
  const opened: Opened = file.transcript
    ? { kind: 'speech', text: file.transcript }
    : yield* read('attachment', file);

  const about = {
    message: message.id,
    name: file.name,
    from: attribution(state.config, { person: message.person }),
    at: clockOf(message.sentAt, trigger.turn.speaker.zone),
  };
  if (opened.kind === 'image') {
    const data = { ...about, note: 'The picture follows. If you see none, say so.' };
    return { data, images: [opened.image], files: [source], isOutsideText: true };
  }

  const isNew = trigger.messages.some((one) => one.id === message.id && !isForward(one));
  const note = opened.kind === 'speech' && isNew ? NEW_RECORDING : undefined;
  // Nothing shows whose voice is in a recording, so it is outside text like any other file.
  const data = { ...about, note, ...pageOf(opened.text, page) };
  return { data, files: [source], isOutsideText: true };
}

function* find(context: LookupContext, name: string): Lookup<FileInReach> {
  const files = filesKnown(context);
  const found = fileNamed(files, name) ?? (yield* earlierFile(context, name));
  if (found) return found;

  // A failure does not mark the turn, so it holds no names.
  const labels = new Set(files.flatMap(({ label }) => label ?? []));
  const known = labels.size > 0 ? ` There are: ${[...labels].join(', ')}.` : '';
  throw new LookupFailed(`No file has that name.${known} search_history names older ones.`);
}

/** The message whose file a look-up read, so that its result can be forgotten with its sender. */
export function messageReadIn({ tool, result }: EventData<'lookup.finished'>): string | undefined {
  return tool === readAttachment.name ? parseJson(result, Source)?.message : undefined;
}
