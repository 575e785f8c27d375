import type { Channel } from '@onduty/delivery';
import { z } from 'zod';
import { parseMarkdown } from '@onduty/text/markdown';
import type { RobotContext, RobotSettings } from '../../platform.js';
import { plainOf } from '../kit/markdown.js';
import { rateLimited, readReply, requestJson } from '../kit/replies.js';
import { hmac } from '../kit/signatures.js';

const TOO_FAST = 11232;
/** A wrong signature, or an address that is not on the robot's list. */
const MENDABLE = [19021, 19022];

/** In plain text, since a robot's posts have neither styles nor code blocks. */
export function feishuRobot({ url, secret }: RobotSettings, { http, now }: RobotContext): Channel {
  return {
    async send({ text }) {
      const timestamp = String(Math.floor(now() / 1000));
      // The timestamp and the secret are the key, and the signed message is empty.
      const signature = secret
        ? { timestamp, sign: hmac(`${timestamp}\n${secret}`).toString('base64') }
        : {};
      const message = { msg_type: 'text', content: { text: plainOf(parseMarkdown(text)) } };
      const response = await requestJson(http, url, { ...signature, ...message });

      const reply = readReply(response, z.object({ code: z.int() }));
      if ('outcome' in reply) return reply;
      const { code } = reply.body;
      if (code === 0) return { outcome: 'confirmed' };
      if (code === TOO_FAST) return rateLimited(undefined);
      return { outcome: MENDABLE.includes(code) ? 'not_sent' : 'rejected', reason: `code ${code}` };
    },
  };
}
