import { createCipheriv, hash, randomBytes } from 'node:crypto';
import { secret, settingsOf, standIn } from './server.js';

const NAMES = { WangFang: '王芳', LiLei: '李雷' };
const CORP = 'ww1';

export const pingsOnWecom = (text) => /<@|@all\b/.test(text);

export async function startWecom({ now }) {
  const [appSecret, token] = [secret(), secret()];
  const key = randomBytes(32);
  const sentAt = new Map();
  const answer = (fields) => [200, { errcode: 0, ...fields }];

  function post(message, body) {
    const { touser, msgtype, enable_duplicate_check, duplicate_check_interval = 1800 } = message;
    const taken = answer({ msgid: secret(), invaliduser: '' });
    if (enable_duplicate_check && now() - sentAt.get(body) < duplicate_check_interval * 1000)
      return taken;
    // It says nothing of what it drops or cuts.
    if (wecom.isOverRate(touser, 30, 60_000)) return taken;
    if (msgtype === 'file') {
      sentAt.set(body, now());
      wecom.posted.push({ conversation: touser, file: wecom.files.get(message.file.media_id) });
      return taken;
    }
    const bytes = Buffer.from(message[msgtype].content);
    wecom.breaks(bytes.length > 2048);

    sentAt.set(body, now());
    const text = bytes
      .subarray(0, 2048)
      .toString()
      .replace(/\n\(\w{6}\)$/, '');
    wecom.posted.push({
      conversation: touser,
      text,
      buttons: [],
      pings: /@all|\|/.test(touser) || pingsOnWecom(text),
    });
    return taken;
  }

  async function route({ url: { pathname, searchParams: query }, body, json, form }) {
    if (pathname === '/cgi-bin/gettoken') {
      return query.get('corpsecret') === appSecret
        ? answer({ access_token: wecom.issueToken(), expires_in: 7200 })
        : answer({ errcode: 40001 });
    }
    if (!wecom.isValid(query.get('access_token'))) return answer({ errcode: 42001 });
    if (!wecom.trustsUs) return answer({ errcode: 60020 });

    const user = query.get('userid');
    if (pathname === '/cgi-bin/user/get')
      return answer({ name: NAMES[user], direct_leader: user === 'LiLei' ? ['WangFang'] : [] });
    if (pathname === '/cgi-bin/media/get')
      return wecom.serve(query.get('media_id')) ?? answer({ errcode: 40007 });
    if (pathname === '/cgi-bin/media/upload')
      return answer({ media_id: await wecom.keepUpload(form.get('media')) });
    if (pathname === '/cgi-bin/agent/get') return answer({ name: 'Ada' });
    if (pathname !== '/cgi-bin/message/send') return undefined;
    if (json.agentid !== 1000002) return answer({ errcode: 40056 });
    return wecom.send({
      error_in_200: answer({ errcode: 81013, invaliduser: json.touser }),
      rate_limit: answer({ errcode: 45009 }),
      post: () => post(json, body),
    });
  }

  /** An app is told of pictures, and not of documents. */
  function contentOf({ text, voice, file }) {
    if (voice) return '<MsgType>voice</MsgType><MediaId>media1</MediaId><Format>amr</Format>';
    if (file) return `<MsgType>image</MsgType><MediaId>${wecom.keep(file)}</MediaId>`;
    return `<MsgType>text</MsgType><Content><![CDATA[${text}]]></Content>`;
  }

  function sealed(text, receiver = CORP) {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(Buffer.byteLength(text));
    const plain = Buffer.concat([randomBytes(16), length, Buffer.from(text + receiver)]);
    const padding = 32 - (plain.length % 32);
    const cipher = createCipheriv('aes-256-cbc', key, key.subarray(0, 16)).setAutoPadding(false);
    const ciphertext = Buffer.concat([
      cipher.update(plain),
      cipher.update(Buffer.alloc(padding, padding)),
      cipher.final(),
    ]).toString('base64');

    const [timestamp, nonce] = [String(Math.floor(now() / 1000)), secret()];
    const msg_signature = hash('sha1', [token, timestamp, nonce, ciphertext].sort().join(''));
    return { ciphertext, query: { msg_signature, timestamp, nonce } };
  }

  const wecom = await standIn({ now, route });
  return Object.assign(wecom, {
    people: Object.keys(NAMES),
    names: NAMES,
    trustsUs: true,
    settings: () =>
      settingsOf(
        { corpId: CORP, agentId: '1000002', apiUrl: wecom.url },
        { secret: appSecret, token, encodingAesKey: key.toString('base64').slice(0, 43) },
      ),
    handshake(receiver) {
      const { ciphertext, query } = sealed('ping', receiver);
      return { method: 'GET', query: { ...query, echostr: ciphertext }, headers: {} };
    },
    hook({ id, from, ...said }) {
      const content = contentOf(said);
      const { ciphertext, query } = sealed(
        `<xml><FromUserName><![CDATA[${from}]]></FromUserName><CreateTime>${Math.floor(now() / 1000)}</CreateTime>` +
          `${content}<MsgId>${7_400_000_000_000_000_000n + BigInt(id)}</MsgId></xml>`,
      );
      return {
        method: 'POST',
        query,
        headers: { 'content-type': 'text/xml' },
        body: `<xml><Encrypt><![CDATA[${ciphertext}]]></Encrypt></xml>`,
      };
    },
    forge: (request) => ({ ...request, query: { ...request.query, nonce: secret() } }),
  });
}
