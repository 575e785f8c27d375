import { expandReferences } from '@onduty/config';
import { reasonOf, type EmployeeConfig, type WebhookConfig } from '@onduty/events';
import { SEND_TIMEOUT_MS, type Channel } from '../channel.js';
import { HttpPoster } from '../http.js';
import { resultOf } from './response.js';
import { signatureHeaders, signingKey } from './signature.js';

export interface WebhookOptions {
  env: NodeJS.ProcessEnv;
  now: () => number;
  timeoutMs?: number;
}

/** Throws, without repeating a value, when the settings cannot be used in this environment. */
export function webhookEndpoint(config: WebhookConfig | undefined, env: NodeJS.ProcessEnv) {
  if (!config) throw new Error('employee.yaml has no channels.webhook');
  const url = URL.parse(expandReferences(config.url, env));
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new Error('channels.webhook.url is not an http or https URL');
  }
  return { url, key: signingKey(expandReferences(config.secret, env)) };
}

export function webhookChannel({ env, now, timeoutMs = SEND_TIMEOUT_MS }: WebhookOptions): Channel {
  const poster = new HttpPoster(timeoutMs);
  const endpoints = new WeakMap<EmployeeConfig, ReturnType<typeof webhookEndpoint>>();

  return {
    async send({ id, employee, address, text, kind, traceId }, config) {
      let endpoint = endpoints.get(config);
      try {
        endpoint ??= webhookEndpoint(config.channels.webhook, env);
        endpoints.set(config, endpoint);
      } catch (error) {
        // Not final: the message goes out once the configuration is mended.
        return { outcome: 'not_sent', reason: reasonOf(error) };
      }

      const { conversation, thread } = address;
      const body = JSON.stringify({ employee, conversation, thread, text, kind, traceId });
      const headers = {
        'content-type': 'application/json',
        ...signatureHeaders(endpoint.key, id, body, now()),
      };
      const response = await poster.post(endpoint.url, headers, body);
      return 'outcome' in response ? response : resultOf(response, now());
    },

    close: () => poster.close(),
  };
}
