import type { Channel } from '@onduty/delivery';
import { z } from 'zod';
import type { RobotContext, RobotSettings } from '../../platform.js';
import { textOrMarkdown } from '../kit/markdown.js';
import { readReply, requestJson } from '../kit/replies.js';
import { appFailureOf } from './errors.js';

/** The key in its URL is its only credential. */
export function wecomRobot({ url }: RobotSettings, { http }: RobotContext): Channel {
  return {
    async send({ text }) {
      const { type, content } = textOrMarkdown(text);
      const response = await requestJson(http, url, { msgtype: type, [type]: { content } });

      const reply = readReply(response, z.object({ errcode: z.int() }));
      if ('outcome' in reply) return reply;
      return reply.body.errcode === 0 ? { outcome: 'confirmed' } : appFailureOf(reply.body.errcode);
    },
  };
}
