import type { Channel } from '@onduty/delivery';
import { z } from 'zod';
import type { RobotContext, RobotSettings } from '../../platform.js';
import { rateLimited } from '../kit/replies.js';
import { toDingtalk } from './content.js';
import { callDingtalk, signatureOf } from './request.js';

const TOO_FAST = [130101, 410100];
const BLOCKED_FOR_SECONDS = 600;
/** The signature, the keyword or the address does not match the robot's security setting. */
const SECURITY = 310000;

export function dingtalkRobot(
  { url, secret }: RobotSettings,
  { http, now }: RobotContext,
): Channel {
  return {
    async send({ text }) {
      const signed = new URL(url);
      if (secret) {
        const timestamp = String(now());
        signed.searchParams.set('timestamp', timestamp);
        signed.searchParams.set('sign', signatureOf(secret, timestamp));
      }
      const { type, fields } = toDingtalk(text);
      const message = { msgtype: type, [type]: fields };
      const reply = await callDingtalk(http, signed, message, z.object({ errcode: z.int() }));
      if ('outcome' in reply) return reply;
      const { errcode } = reply.body;
      if (errcode === 0) return { outcome: 'confirmed' };
      if (TOO_FAST.includes(errcode)) return rateLimited(BLOCKED_FOR_SECONDS);
      if (errcode === -1) return { outcome: 'unknown', reason: 'the system is busy' };
      return {
        outcome: errcode === SECURITY ? 'not_sent' : 'rejected',
        reason: `errcode ${errcode}`,
      };
    },
  };
}
