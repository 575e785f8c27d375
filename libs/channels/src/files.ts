import { MAX_FILE_BYTES } from '@onduty/conversations';
import type { Attachment, Employee } from '@onduty/kernel';
import { Accounts, type AccountsOptions } from './accounts.js';
import { DownloadFailed } from './platform.js';

interface Blobs {
  get(name: string): Promise<Uint8Array | undefined>;
}

/** The bytes of the files that people send: from our own store, or else from their platform. */
export class Files {
  private readonly accounts: Accounts;

  constructor(
    private readonly blobs: Blobs,
    options: AccountsOptions,
  ) {
    this.accounts = new Accounts(options);
  }

  /** Rejects with a `DownloadFailed`, unless the object store is what failed. */
  async bytesOf(
    { id, config }: Employee,
    { channel, blob, ref, size = 0 }: Attachment & { channel: string },
    signal: AbortSignal,
  ): Promise<Uint8Array> {
    if (blob !== undefined) {
      const bytes = await this.blobs.get(blob);
      if (!bytes) throw new DownloadFailed('The file is no longer stored.');
      return bytes;
    }
    if (size > MAX_FILE_BYTES) throw DownloadFailed.tooLarge(MAX_FILE_BYTES);

    const account = await this.accounts.account(id, config, channel).catch((cause: unknown) => {
      throw new DownloadFailed(`The account on ${channel} is not set up.`, { cause });
    });
    if (ref === undefined || !account.download)
      throw new DownloadFailed('The platform gives no way to fetch it.');
    return account.download(ref, { maxBytes: MAX_FILE_BYTES, signal });
  }
}
