// WeCom's own SDK is not used: it reconnects by itself, where ours must follow the lease, and it
// fails alike for a frame that never left and for one whose answer was lost.
import { randomUUID } from 'node:crypto';
import { parseJson, reasonOf } from '@onduty/kernel';
import { z } from 'zod';
import { CALL_TIMEOUT_MS, type Failure } from '../kit/replies.js';
import { holdSocket, type Wire } from '../kit/socket.js';
import { botFailureOf, NOT_SUBSCRIBED } from './errors.js';

const Frame = z.object({
  cmd: z.string().optional(),
  headers: z.object({ req_id: z.string() }).optional(),
  errcode: z.int().optional(),
  body: z.unknown().optional(),
});
const Eviction = z.object({ event: z.object({ eventtype: z.literal('disconnected_event') }) });

/** WeCom leaves control characters in a message unescaped, which is not JSON. */
const RAW_CONTROLS = /(?![\t\n\u007f-\u009f])\p{Cc}/gu;

type Answer = { requestId: string; body: unknown } | Failure;

export interface BotSocket {
  /** Resolves with nothing once WeCom has accepted the credentials, or else with the reason. */
  subscribed: Promise<string | undefined>;
  /** Resolves once it is over, with the reason unless that was the signal. */
  ended: Promise<string | undefined>;
  request(cmd: string, body: object): Promise<Answer>;
}

/** One connection. WeCom allows a bot no other, and closes the older of two. */
export function openBotSocket(
  { botId, botSecret, apiUrl = 'https://openws.work.weixin.qq.com' }: Record<string, string>,
  signal: AbortSignal,
  onMessage: (body: unknown) => void,
): BotSocket {
  const unanswered = new Map<string, (answer: Answer) => void>();
  let wire: Wire | undefined;

  function request(cmd: string, body: object): Promise<Answer> {
    return new Promise((resolve) => {
      if (!wire) return resolve({ outcome: 'not_sent', reason: 'the connection is closed' });
      const requestId = `${cmd}_${randomUUID()}`;
      const settle = (answer: Answer) => {
        clearTimeout(deadline);
        unanswered.delete(requestId);
        resolve(answer);
      };
      const deadline = setTimeout(
        () => settle({ outcome: 'unknown', reason: 'no answer in time' }),
        CALL_TIMEOUT_MS,
      );
      unanswered.set(requestId, settle);
      wire.send(JSON.stringify({ cmd, headers: { req_id: requestId }, body }));
    });
  }

  function read(data: Buffer, from: Wire): void {
    const { cmd, headers, errcode, body } =
      parseJson(data.toString().replace(RAW_CONTROLS, ''), Frame) ?? {};
    if (cmd === 'aibot_msg_callback') onMessage(body);
    if (Eviction.safeParse(body).success) from.fail('another program has connected as this bot');
    if (!headers || errcode === undefined) return;

    const requestId = headers.req_id;
    unanswered.get(requestId)?.(errcode === 0 ? { requestId, body } : botFailureOf(errcode));
    if (errcode === NOT_SUBSCRIBED) from.fail('WeCom has dropped the subscription');
  }

  let opened: (wire: Wire) => void;
  const subscribing = new Promise<Wire>((resolve) => (opened = resolve)).then(async (own) => {
    const answer = await request('aibot_subscribe', { bot_id: botId, secret: botSecret });
    if (!('outcome' in answer)) return undefined;
    own.fail(answer.reason);
    return answer.reason;
  });

  const ended = holdSocket(apiUrl.replace(/^http/i, 'ws'), {
    signal,
    opened: (own) => opened((wire = own)),
    frame(data, own) {
      read(data, own);
      return Promise.resolve();
    },
    tick: (own) =>
      own.send(JSON.stringify({ cmd: 'ping', headers: { req_id: `ping_${randomUUID()}` } })),
    ticksOnly: true,
  })
    .then(() => undefined, reasonOf)
    .then((fault) => {
      wire = undefined;
      const reason = fault ?? 'the connection was closed';
      for (const settle of unanswered.values()) settle({ outcome: 'unknown', reason });
      return fault;
    });

  const subscribed = Promise.race([
    subscribing,
    ended.then((fault) => fault ?? 'the connection was closed'),
  ]);
  return { subscribed, ended, request };
}
