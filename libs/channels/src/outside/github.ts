import { hash } from 'node:crypto';
import type { OutsideEvent } from '@onduty/employee';
import { parseJson } from '@onduty/kernel';
import { z } from 'zod';
import type { Hook, HookRequest } from '../inbound.js';
import {
  authentic,
  forged,
  headerOf,
  hmac,
  safeEqual,
  MALFORMED,
  payloadOf,
} from '../platforms/kit/signatures.js';
import { optionalText, webLink } from './outside-event.js';

/** An issue, a comment, a release or a run: they name their parts alike. */
const Thing = z
  .object({
    number: z.int().optional(),
    title: optionalText,
    name: optionalText,
    tag_name: optionalText,
    body: optionalText,
    conclusion: optionalText,
    html_url: webLink,
    labels: z
      .array(z.object({ name: z.string() }))
      .optional()
      .catch(undefined),
  })
  .optional()
  .catch(undefined);

const Payload = z.object({
  action: optionalText,
  repository: z.object({ full_name: z.string(), html_url: webLink }).optional(),
  sender: z.object({ login: z.string() }).nullish(),
  issue: Thing,
  pull_request: Thing,
  discussion: Thing,
  release: Thing,
  workflow_run: Thing,
  check_run: Thing,
  comment: Thing,
  review: Thing,
  ref: optionalText,
  compare: webLink,
  head_commit: z.object({ message: z.string() }).nullish(),
});

export function receiveGithub(request: HookRequest, secret: string): Hook<OutsideEvent> {
  const expected = `sha256=${hmac(secret, request.body).toString('hex')}`;
  if (!safeEqual(headerOf(request, 'x-hub-signature-256'), expected))
    return forged('wrong signature');

  const payload = parseJson(payloadOf(request), Payload);
  const kind = headerOf(request, 'x-github-event');
  if (!payload || !/^\w{1,60}$/.test(kind)) return MALFORMED;

  // The delivery's id is not signed, so a replay could change it. The body is.
  const id = hash('sha256', request.body);
  return authentic(kind === 'ping' ? [] : [{ id, ...describe(kind, payload) }]);
}

function describe(kind: string, payload: z.infer<typeof Payload>): Omit<OutsideEvent, 'id'> {
  const { action, repository, sender, comment, review, head_commit: commit } = payload;
  const run = payload.workflow_run ?? payload.check_run;
  const subject =
    payload.issue ?? payload.pull_request ?? payload.discussion ?? payload.release ?? run;
  const type = [kind, action, run?.conclusion].filter(Boolean).join('.');

  const number = subject?.number === undefined ? undefined : `#${subject.number}`;
  const name =
    subject?.title ?? subject?.name ?? subject?.tag_name ?? commit?.message.split('\n')[0];
  const about = [number ?? payload.ref?.replace('refs/heads/', ''), name].filter(Boolean).join(' ');
  const remark = comment ?? review;
  return {
    type,
    source: repository?.full_name ?? 'GitHub',
    actor: sender?.login,
    labels: subject?.labels?.map((label) => label.name) ?? [],
    title: `${about} (${[type, sender?.login].filter(Boolean).join(', ')})`.trim(),
    url: remark?.html_url ?? subject?.html_url ?? payload.compare ?? repository?.html_url,
    detail: (remark ?? subject)?.body,
  };
}
