import { Inject, Injectable } from '@nestjs/common';
import type { SharedFile } from '@onduty/attachments';
import { DownloadFailed, Files } from '@onduty/channels';
import { expandReferences } from '@onduty/config';
import { contentsOf, UnreadableFile } from '@onduty/documents';
import { LookupFailed, type Employee, type Readers, type Reads } from '@onduty/kernel';
import type { BlobStore } from '@onduty/log';
import { transcribe, TranscriptionFailed } from '@onduty/models';
import type { Clock } from '@onduty/runtime';
import { storable } from '@onduty/secrets';
import { BODIES, CLOCK, ENV, KnownSecrets } from '@onduty/service';

type Opened = Reads['attachment']['result'];

/** Their messages are for people, and so for a model. */
const EXPLAINED = [DownloadFailed, UnreadableFile, TranscriptionFailed];

@Injectable()
export class AttachmentReader {
  private readonly files: Files;

  constructor(
    @Inject(ENV) private readonly env: NodeJS.ProcessEnv,
    @Inject(CLOCK) clock: Clock,
    @Inject(BODIES) bodies: BlobStore,
    private readonly secrets: KnownSecrets,
  ) {
    const expand = (text: string) => expandReferences(text, env);
    this.files = new Files(bodies, { expand, now: () => clock.now() });
  }

  readonly read: Readers['attachment'] = (file, state, signal) =>
    this.open(file, state, signal).catch((error: unknown) => {
      const isExplained = error instanceof Error && EXPLAINED.some((kind) => error instanceof kind);
      throw isExplained ? new LookupFailed(error.message) : error;
    });

  private async open(file: SharedFile, state: Employee, signal: AbortSignal): Promise<Opened> {
    const bytes = await this.files.bytesOf(state, file, signal);
    const contents = await contentsOf(bytes, signal);
    // Before it is cut into pages, which could leave half a secret on each.
    if (contents.kind === 'text')
      return { kind: 'text', text: storable(contents.text, this.secrets.of(state.config)) };
    if (contents.kind === 'image') {
      const data = Buffer.from(bytes).toString('base64');
      return { kind: 'image', image: { mediaType: contents.mediaType, data } };
    }

    const { transcription } = state.config;
    if (!transcription)
      throw new LookupFailed(
        'It is a recording, and employee.yaml has no `transcription`. Ask for typed words.',
      );
    const text = await transcribe(transcription, { ...contents, bytes }, { env: this.env, signal });
    if (text === '') throw new LookupFailed('No words could be heard in it.');
    return { kind: 'speech', text };
  }
}
