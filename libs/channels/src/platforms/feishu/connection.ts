import type { Inbound } from '@onduty/conversations';
import { parseJson } from '@onduty/kernel';
import type { Http } from '@onduty/net';
import protobuf from 'protobufjs';
import { z } from 'zod';
import type { InboundListener } from '../../inbound.js';
import { joinUrl, readReply, requestJson, type Failure } from '../kit/replies.js';
import { holdSocket, type Wire } from '../kit/socket.js';
import { FEISHU_URL } from './api.js';
import { FeishuEvent } from './read.js';

// The vendor's SDK is 29 MB and reconnects by itself, so its small protocol is spoken here.
const FRAME = protobuf
  .parse(
    `message Header { required string key = 1; required string value = 2; }
     message Frame {
       required uint64 SeqID = 1; required uint64 LogID = 2;
       required int32 service = 3; required int32 method = 4;
       repeated Header headers = 5;
       optional string payloadEncoding = 6; optional string payloadType = 7;
       optional bytes payload = 8; optional string LogIDNew = 9;
     }`,
    { keepCase: true },
  )
  .root.lookupType('Frame');

const CONTROL = 0;
/** The pieces of one event follow each other, so few are ever incomplete. */
const MAX_INCOMPLETE = 20;

const Frame = z.looseObject({
  method: z.int(),
  headers: z.array(z.object({ key: z.string(), value: z.string() })).default([]),
  payload: z.instanceof(Uint8Array).optional(),
});

const Endpoint = z.object({
  code: z.int(),
  data: z.object({ URL: z.string() }).partial().nullish(),
});

export async function endpointOf(
  http: Http,
  { appId, appSecret, apiUrl = FEISHU_URL }: Record<string, string>,
): Promise<string | Failure> {
  const url = joinUrl(apiUrl, '/callback/ws/endpoint');
  const json = { AppID: appId, AppSecret: appSecret };
  const response = await requestJson(http, url, json, { headers: { locale: 'zh' } });
  const reply = readReply(response, Endpoint);
  if ('outcome' in reply) return reply;
  const { code, data } = reply.body;
  return code === 0 && data?.URL ? data.URL : { outcome: 'not_sent', reason: `code ${code}` };
}

export function holdConnection(
  url: string,
  listener: InboundListener,
  read: (event: FeishuEvent) => Promise<Inbound[]>,
): Promise<void> {
  const service = Number(URL.parse(url)?.searchParams.get('service_id'));
  const ping = {
    SeqID: 0,
    LogID: 0,
    service,
    method: CONTROL,
    headers: [{ key: 'type', value: 'ping' }],
  };
  const tick = (wire: Wire) => wire.send(FRAME.encode(ping).finish());
  const assemble = assembler();

  return holdSocket(url, {
    signal: listener.signal,
    tick,
    opened(wire) {
      listener.opened();
      tick(wire);
    },
    async frame(data, wire) {
      const frame = Frame.parse(FRAME.toObject(FRAME.decode(data)));
      const headers = new Map(frame.headers.map(({ key, value }) => [key, value]));
      if (frame.method === CONTROL || !frame.payload) return;
      const whole = assemble(headers, frame.payload);
      if (whole === undefined) return;

      const event = parseJson(whole, FeishuEvent);
      const storing = async () => listener.take(event ? await read(event) : []);
      const code = await storing().then(
        () => 200,
        () => 500,
      );
      wire.send(
        FRAME.encode({ ...frame, payload: Buffer.from(JSON.stringify({ code })) }).finish(),
      );
    },
  });
}

/** A large event comes in several frames. Gives it once the last is in. */
function assembler(): (headers: Map<string, string>, piece: Uint8Array) => string | undefined {
  const incomplete = new Map<string, Map<number, Uint8Array>>();

  return (headers, piece) => {
    const id = headers.get('message_id') ?? '';
    const pieces = (incomplete.get(id) ?? new Map<number, Uint8Array>()).set(
      Number(headers.get('seq') ?? 0),
      piece,
    );
    if (incomplete.size > MAX_INCOMPLETE) incomplete.clear();
    incomplete.set(id, pieces);
    if (pieces.size < Number(headers.get('sum') ?? 1)) return undefined;

    incomplete.delete(id);
    return Buffer.concat(
      [...pieces].sort(([a], [b]) => a - b).map(([, bytes]) => bytes),
    ).toString();
  };
}
