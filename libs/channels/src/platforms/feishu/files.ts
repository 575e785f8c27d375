import type { DeliveredFile } from '@onduty/delivery';
import { parseJson } from '@onduty/kernel';
import type { Http } from '@onduty/net';
import { z } from 'zod';
import type { DownloadOptions } from '../../platform.js';
import { bytesOf, formWith, requestFile, unavailable, uploadFailure } from '../kit/files.js';
import { joinUrl } from '../kit/replies.js';
import type { TokenCache } from '../kit/token-cache.js';
import { FEISHU_URL, TOKEN_REFUSED, type FeishuApi } from './api.js';

const MISSING_SCOPE = 'code 99991672';

const Uploaded = z.object({ data: z.object({ file_key: z.string() }) });

export function downloader(http: Http, tokens: TokenCache, apiUrl = FEISHU_URL) {
  return async (ref: string, options: DownloadOptions): Promise<Uint8Array> => {
    const [id = '', type = '', key = ''] = ref.split(' ').map(encodeURIComponent);
    const token = await tokens.get();
    if (typeof token !== 'string') throw unavailable(token.reason);

    const url = joinUrl(apiUrl, `/open-apis/im/v1/messages/${id}/resources/${key}`, { type });
    const fetched = await requestFile(http, url.href, options, {
      authorization: `Bearer ${token}`,
    });
    const refusal =
      fetched.status === 200
        ? undefined
        : parseJson(fetched.bytes.toString(), z.object({ code: z.int() }));
    if (!refusal) return bytesOf(fetched);
    if (TOKEN_REFUSED.includes(refusal.code)) tokens.forget(token);
    throw unavailable(`code ${refusal.code}`);
  };
}

/** Gives the content of the message that shows it. */
export async function upload(api: FeishuApi, file: DeliveredFile, signal: AbortSignal) {
  const form = formWith('file', file, { file_type: 'stream', file_name: file.name });
  const reply = await api('/im/v1/files', Uploaded, form, { signal });
  return 'outcome' in reply
    ? uploadFailure(reply, MISSING_SCOPE)
    : { type: 'file', content: reply.body.data };
}
