import { createCipheriv, hash, randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { DROP, secret, settingsOf, standIn } from './server.js';
import { pingsOnWecom } from './wecom.js';

const BOT = 'aib1';
const PEOPLE = ['WangFang', 'LiLei'];
const MAY_NOT_SEND = 846607;

/** What a reader of CommonMark sees, but for the marks around code. */
function shown(markdown) {
  return markdown
    .split(/(```.*?```|(?<!\\)`[^`]*`)/s)
    .map((part, index) =>
      index % 2 === 1 ? part : part.replace(/\\([!-/:-@[-`{-~])|\*|\b_|_\b/g, '$1'),
    )
    .join('')
    .replaceAll('  \n', '\n');
}

/** An AI bot's long connection. `push` resolves with the message's id, since nothing answers it. */
export async function startWecomBot({ now }) {
  const botSecret = secret();
  const changes = new EventEmitter();
  let subscriber;

  function post({ chatid, chat_type, msgtype, markdown, file }) {
    if (chat_type !== (chatid === bot.group ? 2 : 1)) return 93006;
    if (msgtype === 'file') {
      bot.posted.push({ conversation: chatid, file: bot.files.get(file.media_id) });
      return 0;
    }
    if (msgtype !== 'markdown') return 40008;
    if (bot.breaks(Buffer.byteLength(markdown.content) > 20_480)) return 45002;
    if (!bot.haveWritten.has(chatid) || bot.isOverRate(chatid, 30, 60_000)) return MAY_NOT_SEND;
    const text = shown(markdown.content);
    bot.posted.push({ conversation: chatid, text, buttons: [], pings: pingsOnWecom(text) });
    return 0;
  }

  function subscribe(socket, body) {
    if (body.bot_id !== BOT || body.secret !== botSecret) return 853000;
    const event = { eventtype: 'disconnected_event' };
    const evicted = subscriber;
    subscriber = socket;
    evicted?.send(frameOf('aibot_event_callback', { msgid: secret(), msgtype: 'event', event }));
    bot.subscriptions += 1;
    setImmediate(() => changes.emit('subscribed'));
    return 0;
  }

  function upload(step, body) {
    if (step === 'init') return { upload_id: bot.keep({ ...body, chunks: [] }) };
    const { filename, md5, total_chunks, chunks } = bot.files.get(body.upload_id);
    if (step === 'chunk') {
      chunks[body.chunk_index] = Buffer.from(body.base64_data, 'base64');
      return chunks[body.chunk_index].length > 512 * 1024 ? 40058 : 0;
    }
    const bytes = Buffer.concat(chunks);
    const isWhole = chunks.length === total_chunks && hash('md5', bytes) === md5;
    return isWhole ? { media_id: bot.keep({ name: filename, bytes }) } : 40058;
  }

  function linkTo({ bytes }) {
    const key = randomBytes(32);
    const padding = 32 - (bytes.length % 32);
    const cipher = createCipheriv('aes-256-cbc', key, key.subarray(0, 16)).setAutoPadding(false);
    const sealed = Buffer.concat([
      cipher.update(bytes),
      cipher.update(Buffer.alloc(padding, padding)),
      cipher.final(),
    ]);
    return {
      url: `${bot.url}/storage/${bot.keep({ bytes: sealed })}`,
      aeskey: key.toString('base64'),
    };
  }

  const contentOf = ({ text, file }) =>
    file ? { msgtype: 'file', file: linkTo(file) } : { msgtype: 'text', text: { content: text } };

  /** An errcode, or the body of a success. */
  function answerTo(socket, { cmd, body }) {
    if (cmd === 'aibot_subscribe') return subscribe(socket, body);
    if (socket !== subscriber) return 846609;
    if (cmd === 'ping') return 0;
    if (cmd.startsWith('aibot_upload_media_')) return upload(cmd.split('_').at(-1), body);
    if (cmd !== 'aibot_send_msg') return 846601;
    return bot.send({ error_in_200: 93006, rate_limit: MAY_NOT_SEND, post: () => post(body) });
  }

  function greet(socket) {
    socket.on('message', (data) => {
      const frame = JSON.parse(data);
      const answer = answerTo(socket, frame);
      const fields =
        typeof answer === 'object' ? { errcode: 0, body: answer } : { errcode: answer };
      if (answer === DROP) socket.terminate();
      else socket.send(JSON.stringify({ headers: frame.headers, ...fields, errmsg: '' }));
    });
  }

  const frameOf = (cmd, body) => JSON.stringify({ cmd, headers: { req_id: secret() }, body });

  async function subscribed() {
    while (subscriber?.readyState !== 1) await once(changes, 'subscribed');
    return subscriber;
  }

  const bot = await standIn({ now, route: () => undefined, greet });
  return Object.assign(bot, {
    people: PEOPLE,
    group: 'wrTeam',
    sessionWebhook: `https://example.com/aibot/response?response_code=${secret()}`,
    /** It can write only to these chats. */
    haveWritten: new Set(PEOPLE),
    subscriptions: 0,
    subscribed,
    forgetSubscriber: () => (subscriber = undefined),
    settings: () => settingsOf({ botId: BOT, apiUrl: bot.url }, { botSecret }),
    async push({ id, from, text, group, voice, file, quote, raw }) {
      const msgid = `msg-${id}==`;
      const content = voice
        ? { msgtype: 'voice', voice: { content: '' } }
        : contentOf({ file, text: group ? `@Ada ${text}` : text });
      const body = {
        msgid,
        aibotid: BOT,
        ...(group ? { chattype: 'group', chatid: bot.group } : { chattype: 'single' }),
        from: { userid: from },
        response_url: bot.sessionWebhook,
        ...content,
        quote: quote && contentOf(quote),
        ...raw,
      };
      bot.haveWritten.add(group ? bot.group : from);
      (await subscribed()).send(frameOf('aibot_msg_callback', body));
      return msgid;
    },
  });
}
