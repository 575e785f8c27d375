import { parseJson } from '@onduty/kernel';
import type { Hook, HookRequest } from '../../inbound.js';
import type { Account, AccountContext } from '../../platform.js';
import { ok, refused, warning } from '../kit/findings.js';
import { authentic, forged, headerOf, safeEqual, isFresh, MALFORMED } from '../kit/signatures.js';
import { DingtalkApi } from './api.js';
import { readRobotMessage, RobotMessage } from './read.js';
import { signatureOf } from './request.js';
import { stream, streamAddress } from './stream.js';

const TOLERANCE_MS = 3_600_000;

export function dingtalkAccount(
  settings: Record<string, string>,
  context: AccountContext,
): Account {
  const { mode, http, now } = context;
  const api = new DingtalkApi(settings, context);

  return {
    send: (delivery) => api.send(delivery),
    download: (ref, options) => api.download(ref, options),
    typing: { isMetered: true, show: (address, messageId) => api.react(address, messageId) },
    profile: (userId) => api.profile(userId),
    receive: (request) => Promise.resolve(receive(request, settings.clientSecret ?? '', now())),
    async connect(listener) {
      const address = await streamAddress(http, settings);
      if (typeof address !== 'string') throw new Error(address.reason);
      await stream(address, listener);
    },
    async check() {
      const token = await api.tokens.get();
      if (typeof token !== 'string') return [refused(token.reason, 'clientId and clientSecret')];

      const signedIn = ok('The credentials work. DingTalk has no way to list permissions');
      if (mode === 'webhook') {
        return [
          signedIn,
          warning('DingTalk does not sign the body of a webhook', 'Prefer mode: connection.'),
        ];
      }
      const address = await streamAddress(http, settings);
      return [
        signedIn,
        typeof address === 'string'
          ? ok('Stream is open')
          : refused(address.reason, 'that the robot uses Stream mode'),
      ];
    },
  };
}

function receive(request: HookRequest, secret: string, now: number): Hook {
  const timestamp = headerOf(request, 'timestamp');
  if (!secret || !safeEqual(headerOf(request, 'sign'), signatureOf(secret, timestamp)))
    return forged('wrong signature');
  if (!isFresh(TOLERANCE_MS, Number(timestamp), now)) return forged('stale timestamp');

  const message = parseJson(request.body.toString(), RobotMessage);
  // Any other answer would be posted in the chat.
  return message ? authentic(readRobotMessage(message), { msgtype: 'empty' }) : MALFORMED;
}
