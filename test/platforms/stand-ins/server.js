import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';

const TOKEN_LASTS_MS = 7_200_000;

export const secret = () => randomBytes(16).toString('hex');

/** What a route returns for a connection that is to be dropped. */
export const DROP = Symbol('drop');

/**
 * What every platform's stand-in has. A route is given `{ method, url, headers, bytes, body, json, form }`,
 * and returns `[status, body, headers]`.
 */
export async function standIn({ now, route, greet }) {
  const faults = [];
  const tokens = new Map();
  const sentAt = new Map();
  const frames = new EventEmitter();

  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const bytes = await buffer(request);
    const body = bytes.toString();
    const json = body.startsWith('{') ? JSON.parse(body) : undefined;
    const form = headers['content-type']?.startsWith('multipart/form-data')
      ? await new Response(bytes, { headers }).formData()
      : undefined;
    const url = new URL(request.url, 'http://stand-in');
    const closed = once(response, 'close');
    base.calls.push({ path: url.pathname, headers });
    if (base.ignores?.test(url.pathname)) return;
    const stored = /^\/storage\/(\w+)$/.exec(url.pathname);
    const answer = (stored
      ? base.serve(stored[1])
      : await route({ method, url, headers, bytes, body, json, form, closed })) ?? [404, {}];
    if (answer === DROP) return request.socket.destroy();
    response.writeHead(answer[0], { 'content-type': 'application/json', ...answer[2] });
    response.end(Buffer.isBuffer(answer[1]) ? answer[1] : JSON.stringify(answer[1]));
  });
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket, request) => {
    if (greet(socket, new URL(request.url, 'http://stand-in')) === false) return socket.terminate();
    socket.on('message', (data) => frames.emit('frame', data));
    frames.emit('open');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;

  const base = {
    url: `http://${host}`,
    socketUrl: `ws://${host}/`,
    /** What readers have been shown: `{ conversation, thread, text, buttons, pings }`, or a `file`. */
    posted: [],
    requests: 0,
    /** Sends that broke a limit on size or rate. */
    breaches: 0,

    /** Every HTTP request: `{ path, headers }`. */
    calls: [],
    /** A pattern of the paths that are never answered. */
    ignores: undefined,
    /** The conversations or messages on which it shows that the bot is working. */
    signs: new Set(),

    /** Each is `{ name, mediaType, bytes }`, and also at `/storage/KEY` for anybody. */
    files: new Map(),
    keep(file) {
      const key = secret();
      base.files.set(key, file);
      return key;
    },
    async keepUpload(upload) {
      return base.keep({ name: upload.name, bytes: Buffer.from(await upload.arrayBuffer()) });
    },
    serve(key) {
      const file = base.files.get(key);
      const headers = {
        'content-type': 'application/octet-stream',
        'content-disposition': 'attachment',
      };
      return file && [200, file.bytes, headers];
    },

    /** The next sends meet these: error_in_200, rate_limit, lose_reply, lose_request or ok. */
    failNext: (...kinds) => faults.push(...kinds),

    /** One send, under the next fault. `post` does what the platform would, and gives its answer. */
    send({ error_in_200, rate_limit, post }) {
      base.requests += 1;
      const fault = faults.shift();
      if (fault === 'error_in_200') return error_in_200;
      if (fault === 'rate_limit') return rate_limit;
      if (fault === 'lose_request') return DROP;
      const answer = post();
      return fault === 'lose_reply' ? DROP : answer;
    },

    /** Counts a send, unless the conversation has had `most` within the window. */
    isOverRate(conversation, most, windowMs) {
      const recent = (sentAt.get(conversation) ?? []).filter((at) => now() - at < windowMs);
      sentAt.set(conversation, recent.length < most ? [...recent, now()] : recent);
      return base.breaks(recent.length >= most);
    },

    breaks(isBroken) {
      if (isBroken) base.breaches += 1;
      return isBroken;
    },

    issueToken() {
      const token = secret();
      tokens.set(token, now() + TOKEN_LASTS_MS);
      return token;
    },
    isValid: (token) => now() < tokens.get(token),
    expireTokens: () => tokens.clear(),

    /** Oldest first. */
    sockets: () => [...sockets.clients],
    connections: () => sockets.clients.size,
    async dropConnections() {
      const closed = [...sockets.clients].map((socket) => once(socket, 'close'));
      for (const socket of sockets.clients) socket.terminate();
      await Promise.all(closed);
    },

    /** Sends frames over the open connection, and resolves with the first answer that `read` takes. */
    async exchange(outgoing, read) {
      if (sockets.clients.size === 0) await once(frames, 'open');
      const answered = new Promise((resolve) => {
        frames.on('frame', function listen(data) {
          const answer = read(data);
          if (answer === undefined) return;
          frames.off('frame', listen);
          resolve(answer);
        });
      });
      for (const frame of outgoing) [...sockets.clients][0].send(frame);
      return answered;
    },

    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
  return base;
}

/** A section of `employee.yaml` whose secrets are references, and the variables behind them. */
export function settingsOf(plain, secrets) {
  const yaml = { ...plain };
  const env = {};
  for (const [key, value] of Object.entries(secrets)) {
    const name = `SECRET_${secret()}`;
    yaml[key] = `\${${name}}`;
    env[name] = value;
  }
  return { yaml, env, values: { ...plain, ...secrets } };
}

export function unescapeEntities(markup) {
  return markup.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}
