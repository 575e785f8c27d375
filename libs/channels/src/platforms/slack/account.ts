import type { Inbound } from '@onduty/conversations';
import { parseJson } from '@onduty/kernel';
import { z } from 'zod';
import type { Hook, HookRequest } from '../../inbound.js';
import type { Account, AccountContext, Finding, Typing } from '../../platform.js';
import { ok, problem, refused, warning } from '../kit/findings.js';
import { HURRIED_TIMEOUT_MS, remembered } from '../kit/replies.js';
import {
  authentic,
  forged,
  headerOf,
  hmac,
  safeEqual,
  isFresh,
  MALFORMED,
  payloadOf,
} from '../kit/signatures.js';
import { profileOf, slackApi, type SlackApi } from './api.js';
import { slackFiles } from './files.js';
import { readPayload } from './read.js';
import { editInSlack, findSent, sendToSlack } from './send.js';
import { askForSocket, socketMode } from './socket-mode.js';
import { withParent } from './thread.js';

const TOLERANCE_MS = 5 * 60_000;

const NEEDED_SCOPES = ['chat:write', 'im:history', 'app_mentions:read'];
/** What cannot be done without the others. */
const USEFUL_SCOPES = {
  'messages in doubt cannot be searched for, nor channels and threads read': [
    'im:write',
    'channels:history',
    'groups:history',
    'mpim:history',
  ],
  'a source cannot find a channel by its name': ['channels:read', 'groups:read'],
  "people's names cannot be looked up": ['users:read'],
  'attachments cannot be read': ['files:read'],
  'files cannot be sent': ['files:write'],
  'nothing shows that it is working on a message': ['reactions:write'],
};

const Identity = z.object({ user_id: z.string(), user: z.string().optional() });
const Payload = z.looseObject({ type: z.string(), challenge: z.string().optional() });

type Read = (payload: unknown) => Promise<Inbound[]>;

export function slackAccount(
  settings: Record<string, string>,
  { mode, http, now }: AccountContext,
): Account {
  const { botToken = '', appToken = '', signingSecret = '', apiUrl } = settings;
  const api = slackApi(http, botToken, apiUrl);
  const appApi = slackApi(http, appToken, apiUrl);
  const botId = remembered(async () => {
    const reply = await api('auth.test', Identity, { timeoutMs: HURRIED_TIMEOUT_MS });
    return 'outcome' in reply ? undefined : reply.body.user_id;
  });
  const read: Read = (payload) => readPayload(payload, botId);
  const files = slackFiles(api, http, settings);

  return {
    send: (delivery) =>
      delivery.file ? files.send(delivery, delivery.file) : sendToSlack(api, delivery),
    edit: (edit) => editInSlack(api, edit),
    download: files.download,
    fetchQuoted: (message) => withParent(api, message),
    typing: reaction(api),
    findSent: (delivery, since) => findSent(api, delivery, since),
    receive: (request) => receive(request, signingSecret, now(), read),
    connect: socketMode(appApi, read),
    profile: (user) => profileOf(api, user),
    check: async () => [
      ...(await checkBot(api)),
      ...(mode === 'connection' ? [await checkSocket(appApi)] : []),
    ],
  };
}

/** The Web API has no typing for an ordinary bot. Each method has a rate limit of its own. */
function reaction(api: SlackApi): Typing {
  return {
    async show({ chat, conversation }, timestamp) {
      const json = { channel: chat ?? conversation, timestamp, name: 'eyes' };
      await api('reactions.add', z.object({}), { json });
      // Whatever the answer was: it may have been lost, or the reaction be left from a crash.
      return { hide: () => api('reactions.remove', z.object({}), { json }) };
    },
  };
}

async function receive(
  request: HookRequest,
  secret: string,
  now: number,
  read: Read,
): Promise<Hook> {
  const timestamp = headerOf(request, 'x-slack-request-timestamp');
  const expected = `v0=${hmac(secret, `v0:${timestamp}:`, request.body).toString('hex')}`;
  if (!secret || !safeEqual(headerOf(request, 'x-slack-signature'), expected))
    return forged('wrong signature');
  if (!isFresh(TOLERANCE_MS, Number(timestamp) * 1000, now)) return forged('stale timestamp');

  const payload = parseJson(payloadOf(request), Payload);
  if (!payload) return MALFORMED;
  if (payload.type !== 'url_verification') return authentic(await read(payload));
  return authentic([], { challenge: payload.challenge });
}

async function checkBot(api: SlackApi): Promise<Finding[]> {
  const reply = await api('auth.test', Identity);
  if ('outcome' in reply) return [refused(reply.reason, 'botToken')];

  const findings = [ok(`Signed in as ${reply.body.user ?? reply.body.user_id}`)];
  const granted = reply.headers['x-oauth-scopes']?.toString().split(/, ?/);
  if (!granted)
    return [
      ...findings,
      warning('Slack did not list the scopes', 'Compare them with the manifest.'),
    ];

  const fix = 'Add them under OAuth & Permissions, and reinstall the app.';
  const missing = (scopes: string[]) => scopes.filter((one) => !granted.includes(one)).join(', ');
  const needed = missing(NEEDED_SCOPES);
  if (needed) findings.push(problem(`The scopes ${needed} are missing`, fix));
  for (const [loss, scopes] of Object.entries(USEFUL_SCOPES)) {
    if (missing(scopes)) findings.push(warning(`Without ${missing(scopes)}, ${loss}`, fix));
  }
  return findings;
}

async function checkSocket(appApi: SlackApi): Promise<Finding> {
  const reply = await askForSocket(appApi);
  return 'outcome' in reply
    ? refused(reply.reason, 'appToken, and that Socket Mode is on')
    : ok('Socket Mode is on');
}
