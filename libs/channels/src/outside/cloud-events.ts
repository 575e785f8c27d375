import { hash } from 'node:crypto';
import type { OutsideEvent } from '@onduty/employee';
import { parseJson } from '@onduty/kernel';
import { z } from 'zod';
import type { Hook, HookRequest } from '../inbound.js';
import {
  authentic,
  forged,
  headerOf,
  safeEqual,
  isFresh,
  malformed,
} from '../platforms/kit/signatures.js';
import { signingKey, webhookSignature } from '../webhook/signature.js';
import { optionalText, webLink } from './outside-event.js';

const TOLERANCE_MS = 5 * 60_000;

const required = z.string().min(1).max(1000);

const CloudEvent = z.object({
  specversion: z.literal('1.0'),
  id: required,
  source: required,
  type: required,
  subject: optionalText,
  data: z.unknown().optional(),
});

/** CloudEvents leaves the data open. These are the fields of it that we understand. */
const Data = z
  .object({
    title: optionalText,
    url: webLink,
    text: optionalText,
    actor: optionalText,
    labels: z.array(z.string()).catch([]),
  })
  .catch({ title: undefined, url: undefined, text: undefined, actor: undefined, labels: [] });

/** A CloudEvent in structured mode, signed as Standard Webhooks says. */
export function receiveCloudEvent(
  request: HookRequest,
  secret: string,
  now: number,
): Hook<OutsideEvent> {
  const timestamp = headerOf(request, 'webhook-timestamp');
  const messageId = headerOf(request, 'webhook-id');
  const expected = webhookSignature(signingKey(secret), messageId, timestamp, request.body);
  // A sender that is changing its key signs with both.
  const given = headerOf(request, 'webhook-signature').split(' ');
  if (!given.some((one) => safeEqual(one, expected))) return forged('wrong signature');
  if (!isFresh(TOLERANCE_MS, Number(timestamp) * 1000, now)) return forged('stale timestamp');

  const { data: event, error } = CloudEvent.safeParse(
    parseJson(request.body.toString(), z.unknown()),
  );
  if (error) return malformed(`The body is not a CloudEvent: ${z.prettifyError(error)}`);

  const { id, source, type, subject, data } = event;
  const { title, text, ...known } = Data.parse(data);
  const item = {
    id: hash('sha256', JSON.stringify([source, id])),
    type,
    source,
    title: title ?? (subject ? `${subject} (${type})` : type),
    detail: text ?? detailOf(data),
    ...known,
  };
  return authentic([item]);
}

/** Only its top level, since data may be nested without end. */
function detailOf(data: unknown): string | undefined {
  if (typeof data === 'string') return data;
  if (typeof data !== 'object' || data === null) return undefined;
  const scalars = Object.entries(data).filter(([, value]) => typeof value !== 'object');
  return scalars.map(([key, value]) => `${key}: ${String(value)}`).join('\n');
}
