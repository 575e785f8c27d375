import { isForward } from '@onduty/conversations';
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
import { attribution, isOutsider } from '@onduty/people';
import { z } from 'zod';
import { fileNamed, filesInReach, type FileInReach, type SharedFile } from './files.js';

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
  description: 'Reads a file, picture or voice note that is listed under "attachments".',
  schema: Fields,
  run,
};

function* run(context: LookupContext, { name, page = 1 }: Fields): Lookup<Found> {
  const { state, trigger } = context;
  const { file, line } = find(context, name);
  const opened: Opened = file.transcript
    ? { kind: 'speech', text: file.transcript }
    : yield* read('attachment', file);

  const about = {
    message: line.id,
    name: file.name,
    from: attribution(state.config, { person: line.person ?? '' }),
    at: clockOf(line.at, trigger.turn.speaker.zone),
  };
  if (opened.kind === 'image') {
    const data = { ...about, note: 'The picture follows. If you see none, say so.' };
    return { data, images: [opened.image], isOutsideText: true };
  }

  const isNew = trigger.messages.some((one) => one.id === line.id && !isForward(one));
  const note = opened.kind === 'speech' && isNew ? NEW_RECORDING : undefined;
  // Nothing shows whose voice is in a recording, so it is outside text like any other file.
  return { data: { ...about, note, ...pageOf(opened.text, page) }, isOutsideText: true };
}

function find({ state, trigger, tick }: LookupContext, name: string): FileInReach {
  const files = filesInReach(state, trigger, tick.now);
  const found = fileNamed(files, name);
  if (found) return found;
  if (files.length === 0) throw new LookupFailed('The latest messages here have no file.');
  // A failure does not mark the turn, so it holds no stranger's words.
  const names = files
    .filter(({ line }) => !isOutsider(state, line.person ?? '', trigger.turn.speaker.person))
    .map(({ file }) => file.name);
  throw new LookupFailed(`No file here has that name. There are: ${names.join(', ')}`);
}

/** The message whose file a look-up read, so that its result can be forgotten with its sender. */
export function messageReadIn({ tool, result }: EventData<'lookup.finished'>): string | undefined {
  return tool === readAttachment.name ? parseJson(result, Source)?.message : undefined;
}
