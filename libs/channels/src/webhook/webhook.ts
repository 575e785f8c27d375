import { randomUUID } from 'node:crypto';
import { SEND_TIMEOUT_MS, type Channel } from '@onduty/delivery';
import { webUrl, type WebhookConfig } from '@onduty/kernel';
import { Http } from '@onduty/net';
import { sendResultOf } from './response.js';
import { signatureHeaders, signingKey } from './signature.js';

/** Enough for a receipt. */
const MAX_BODY_BYTES = 16_384;

export interface WebhookEndpoint {
  url: URL;
  key: Buffer;
}

/** Throws, without repeating a value, when the settings cannot be used in this environment. */
export function webhookEndpoint(
  config: WebhookConfig | undefined,
  expand: (text: string) => string,
): WebhookEndpoint {
  if (!config) throw new Error('employee.yaml has no channels.webhook');

  const url = webUrl(expand(config.url));
  if (!url) throw new Error('channels.webhook.url is not an http or https URL');
  return { url, key: signingKey(expand(config.secret)) };
}

/** Its connections are kept, since the receiver knows a repeat by its id. */
export function webhookHttp(timeoutMs = SEND_TIMEOUT_MS): Http {
  return new Http({ timeoutMs, keepAlive: true, maxBodyBytes: MAX_BODY_BYTES });
}

/** UUIDs come from a pool, and `randomBytes` is a call into OpenSSL each time. */
function spanId(): string {
  return randomUUID().slice(-17).replace('-', '');
}

export function webhookChannel(
  { url, key }: WebhookEndpoint,
  http: Http,
  now: () => number,
): Channel {
  return {
    async send({ id, employee, address, text, kind, traceId, file }) {
      const { conversation, thread } = address;
      const attachments = file && [
        {
          name: file.name,
          mediaType: file.mediaType,
          data: Buffer.from(file.bytes).toString('base64'),
        },
      ];
      const body = JSON.stringify({
        employee,
        conversation,
        thread,
        text,
        kind,
        traceId,
        attachments,
      });
      const headers = {
        'content-type': 'application/json',
        traceparent: `00-${traceId}-${spanId()}-01`,
        ...signatureHeaders(key, id, body, now()),
      };
      const response = await http.request(url, { headers, body });
      return 'outcome' in response ? response : sendResultOf(response, now());
    },
  };
}
