import {
  SEND_TIMEOUT_MS,
  type DeliveredFile,
  type Delivery,
  type SendResult,
} from '@onduty/delivery';
import { webUrl } from '@onduty/kernel';
import type { Http } from '@onduty/net';
import { z } from 'zod';
import { DownloadFailed, type DownloadOptions } from '../../platform.js';
import { bytesOf, requestFile, unavailable, uploadFailure } from '../kit/files.js';
import { CALL_TIMEOUT_MS, UNREADABLE_REPLY } from '../kit/replies.js';
import type { SlackApi } from './api.js';
import { toMrkdwn } from './mrkdwn.js';
import { channelOf, sectionOf } from './send.js';

const Info = z.object({
  file: z.object({ url_private: z.string(), size: z.number(), mimetype: z.string() }).partial(),
});
const Ticket = z.object({ upload_url: z.string(), file_id: z.string() });

export function slackFiles(
  api: SlackApi,
  http: Http,
  { botToken = '', apiUrl }: Record<string, string>,
) {
  /** A file that is kept elsewhere, such as in Google Drive, has that service's URL. */
  const isSlacks = ({ origin, protocol, hostname }: URL) =>
    (protocol === 'https:' && /\.slack(?:-gov)?\.com$/.test(hostname)) ||
    origin === webUrl(apiUrl ?? '')?.origin;

  async function download(id: string, options: DownloadOptions): Promise<Uint8Array> {
    const info = await api('files.info', Info, { form: { file: id }, signal: options.signal });
    if ('outcome' in info) throw unavailable(info.reason);
    const { url_private = '', size = 0, mimetype } = info.body.file;
    const url = webUrl(url_private);
    if (!url || !isSlacks(url)) throw new DownloadFailed('The file is not kept on Slack.');
    if (size > options.maxBytes) throw DownloadFailed.tooLarge(options.maxBytes);

    const fetched = await requestFile(http, url.href, options, {
      authorization: `Bearer ${botToken}`,
    });
    // Slack refuses with its page for signing in, under HTTP 200.
    const isPage = fetched.headers['content-type']?.startsWith('text/html');
    if (isPage && mimetype !== 'text/html') throw unavailable('it asks to sign in');
    return bytesOf(fetched);
  }

  async function send({ id, address, text }: Delivery, file: DeliveredFile): Promise<SendResult> {
    const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
    const channel = await channelOf(api, address);
    if (typeof channel !== 'string') return uploadFailure(channel, 'missing_scope');
    const form = { filename: file.name, length: String(file.bytes.length) };
    const ticket = await api('files.getUploadURLExternal', Ticket, { form, signal });
    if ('outcome' in ticket) return uploadFailure(ticket, 'missing_scope');

    const { upload_url, file_id } = ticket.body;
    const url = webUrl(upload_url);
    if (!url) return uploadFailure(UNREADABLE_REPLY);
    const stored = await http.request(url, {
      headers: { 'content-type': 'application/octet-stream' },
      body: Buffer.from(file.bytes),
      timeoutMs: CALL_TIMEOUT_MS,
      signal,
    });
    if ('outcome' in stored) return uploadFailure(stored);
    if (stored.status !== 200) return { outcome: 'not_sent', reason: `HTTP ${stored.status}` };

    const shared = await api('files.completeUploadExternal', z.object({}), {
      form: {
        files: JSON.stringify([{ id: file_id }]),
        channel_id: channel,
        ...(address.thread !== undefined && { thread_ts: address.thread }),
        // By its block, the message can be found if this answer is lost.
        blocks: JSON.stringify([sectionOf(id, toMrkdwn(text))]),
      },
      signal,
    });
    return 'outcome' in shared ? shared : { outcome: 'confirmed', receiptId: file_id };
  }

  return { download, send };
}
