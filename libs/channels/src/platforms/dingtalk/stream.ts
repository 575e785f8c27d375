import { parseJson } from '@onduty/kernel';
import type { Http } from '@onduty/net';
import { z } from 'zod';
import type { InboundListener } from '../../inbound.js';
import { joinUrl, type Failure } from '../kit/replies.js';
import { holdSocket } from '../kit/socket.js';
import { readRobotMessage, RobotMessage } from './read.js';
import { callDingtalk, DINGTALK_URL } from './request.js';

const MESSAGES = '/v1.0/im/bot/messages/get';

const Gateway = z.object({ endpoint: z.string(), ticket: z.string() });
const Frame = z.object({
  type: z.string(),
  headers: z.object({ topic: z.string(), messageId: z.string().optional() }),
  data: z.string().default(''),
});

/** Good for one connection, within 90 seconds. */
export async function streamAddress(
  http: Http,
  { clientId, clientSecret, apiUrl = DINGTALK_URL }: Record<string, string>,
): Promise<string | Failure> {
  const url = joinUrl(apiUrl, '/v1.0/gateway/connections/open');
  const json = { clientId, clientSecret, subscriptions: [{ type: 'CALLBACK', topic: MESSAGES }] };
  const headers = { accept: 'application/json' };
  const reply = await callDingtalk(http, url, json, Gateway, { headers });
  return 'outcome' in reply
    ? reply
    : `${reply.body.endpoint}?ticket=${encodeURIComponent(reply.body.ticket)}`;
}

export function stream(address: string, listener: InboundListener): Promise<void> {
  return holdSocket(address, {
    signal: listener.signal,
    opened: () => listener.opened(),
    async frame(bytes, wire) {
      const { type, headers, data } = Frame.parse(JSON.parse(bytes.toString()));
      const { topic, messageId } = headers;
      const acknowledge = (answer: string) => {
        const headers = { messageId, contentType: 'application/json' };
        wire.send(JSON.stringify({ code: 200, message: 'OK', headers, data: answer }));
      };

      if (type === 'SYSTEM') {
        if (topic === 'ping') acknowledge(data);
        // Nothing more comes on it, though it stays open for ten seconds.
        if (topic === 'disconnect') wire.end();
        return;
      }
      const message = topic === MESSAGES ? parseJson(data, RobotMessage) : undefined;
      await listener.take(message ? readRobotMessage(message) : []);
      acknowledge('{"response":null}');
    },
  });
}
