import type { Inbound } from '@onduty/conversations';
import { z } from 'zod';
import type { InboundListener } from '../../inbound.js';
import { holdSocket, type Wire } from '../kit/socket.js';
import type { SlackApi } from './api.js';

const Opened = z.object({ url: z.string() });
const Frame = z.object({
  type: z.string(),
  envelope_id: z.string().optional(),
  payload: z.unknown().optional(),
});

export const askForSocket = (appApi: SlackApi) => appApi('apps.connections.open', Opened);

/**
 * An account's `connect`. When Slack asks for a new connection it resolves, and the old socket goes
 * on hearing until the next one is greeted, so that a refresh leaves no gap.
 */
export function socketMode(appApi: SlackApi, read: (payload: unknown) => Promise<Inbound[]>) {
  const outgoing = new Set<Wire>();

  return async (listener: InboundListener): Promise<void> => {
    const reply = await askForSocket(appApi);
    if ('outcome' in reply) throw new Error(reply.reason);

    await new Promise<void>((resolve, reject) => {
      holdSocket(reply.body.url, {
        signal: listener.signal,
        async frame(data, wire) {
          const { type, envelope_id, payload } = Frame.parse(JSON.parse(data.toString()));
          if (type === 'hello') {
            listener.opened();
            for (const old of outgoing) old.close();
            outgoing.clear();
          }
          if (type === 'disconnect') {
            outgoing.add(wire);
            resolve();
          }
          if (envelope_id === undefined) return;
          await listener.take(await read(payload));
          wire.send(JSON.stringify({ envelope_id }));
        },
      }).then(resolve, reject);
    });
  };
}
