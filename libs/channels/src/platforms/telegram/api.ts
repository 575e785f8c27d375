import type { Http, HttpRequest } from '@onduty/net';
import { z } from 'zod';
import {
  CALL_TIMEOUT_MS,
  joinUrl,
  rateLimited,
  readReply,
  requestJson,
  UNREADABLE_REPLY,
  type Failure,
} from '../kit/replies.js';

const Envelope = z.object({
  ok: z.boolean(),
  result: z.unknown().optional(),
  error_code: z.int().optional(),
  parameters: z
    .object({ retry_after: z.number(), migrate_to_chat_id: z.int() })
    .partial()
    .optional(),
});

/** The chat was a group, and is now this supergroup. */
interface Migrated {
  outcome: 'rejected';
  reason: string;
  migratedTo: string;
}

export type TelegramApi = <Result>(
  method: string,
  schema: z.ZodType<Result>,
  parameters?: object,
  options?: Pick<HttpRequest, 'timeoutMs' | 'signal'>,
) => Promise<{ result: Result } | Failure | Migrated>;

export const TELEGRAM_URL = 'https://api.telegram.org';

export function telegramApi(http: Http, token: string, apiUrl = TELEGRAM_URL): TelegramApi {
  return async (method, schema, parameters = {}, options = {}) => {
    const url = joinUrl(apiUrl, `/bot${token}/${method}`);
    const response = await requestJson(http, url, parameters, {
      timeoutMs: CALL_TIMEOUT_MS,
      ...options,
    });
    const reply = readReply(response, Envelope);
    if ('outcome' in reply) return reply;
    if (!reply.body.ok)
      return failureOf(reply.body.error_code ?? reply.status, reply.body.parameters);

    const parsed = schema.safeParse(reply.body.result);
    return parsed.success ? { result: parsed.data } : UNREADABLE_REPLY;
  };
}

function failureOf(
  code: number,
  parameters: z.infer<typeof Envelope>['parameters'],
): Failure | Migrated {
  if (code === 429) return rateLimited(parameters?.retry_after);
  if (parameters?.migrate_to_chat_id) {
    const migratedTo = String(parameters.migrate_to_chat_id);
    return { outcome: 'rejected', reason: `the group has moved to ${migratedTo}`, migratedTo };
  }
  if (code === 409)
    return { outcome: 'not_sent', reason: 'a webhook is set, or another program is polling' };
  if (code >= 500) return { outcome: 'unknown', reason: `error ${code}` };
  // Telegram answers 404 to a token that is malformed.
  if (code === 401 || code === 404) return { outcome: 'not_sent', reason: `error ${code}` };
  return { outcome: 'rejected', reason: `error ${code}` };
}
