import { createHmac } from 'node:crypto';
import { secret, settingsOf, standIn } from './server.js';

const NAMES = { manager01: '王芳', staff02: '李雷' };

export async function startDingtalk({ now }) {
  const clientSecret = secret();
  const tickets = new Set();
  const sessionWebhook = `/robot/sendBySession?session=${secret()}`;
  const tooFast = [400, { code: 'send.too.fast' }];

  function post({ robotCode, userIds, openConversationId, msgKey, msgParam }) {
    if (robotCode !== 'ding1') return [400, { code: 'invalidParameter.robotCode.notExsit' }];
    if (dingtalk.breaks(Buffer.byteLength(msgParam) > 15_000))
      return [400, { code: 'invalidParameter.msgParam.tooLong' }];
    const conversation = openConversationId ?? userIds[0];
    if (dingtalk.isOverRate(conversation, 20, 60_000)) return tooFast;

    const { content, title, text, mediaId } = JSON.parse(msgParam);
    if (msgKey === 'sampleMarkdown' && !title) return [400, { code: 'miss.param.markdownTotitle' }];
    const words = content ?? text?.replaceAll('  \n', '\n');
    dingtalk.posted.push({
      conversation,
      text: words,
      file: msgKey === 'sampleFile' ? dingtalk.files.get(mediaId) : undefined,
      buttons: [],
      pings: /@(所有人|all\b)/.test(words),
    });
    return [
      200,
      {
        processQueryKey: `key${dingtalk.posted.length}`,
        invalidStaffIdList: [],
        flowControlledStaffIdList: [],
      },
    ];
  }

  function react(isAdded, { robotCode, openMsgId, openConversationId, emotionName }) {
    if (robotCode !== 'ding1' || !openConversationId.startsWith('cid'))
      return [400, { code: 'invalidParameter' }];
    dingtalk.signs[isAdded ? 'add' : 'delete'](`${openMsgId} ${emotionName}`);
    return [200, { success: true }];
  }

  async function route({ url, headers, json, form }) {
    if (dingtalk.quotaAnswer && url.pathname.startsWith(dingtalk.quotaOn))
      return dingtalk.quotaAnswer;
    switch (url.pathname) {
      case '/v1.0/oauth2/accessToken':
        return json.appSecret === clientSecret
          ? [200, { accessToken: dingtalk.issueToken(), expireIn: 7200 }]
          : [400, { code: 'invalidClientIdOrSecret' }];
      case '/v1.0/gateway/connections/open': {
        if (json.clientSecret !== clientSecret) return [401, { code: 'authFailed' }];
        const ticket = secret();
        tickets.add(ticket);
        return [200, { endpoint: dingtalk.socketUrl, ticket }];
      }
      case '/topapi/v2/user/get':
        if (!dingtalk.isValid(url.searchParams.get('access_token'))) return [200, { errcode: 88 }];
        return [
          200,
          {
            errcode: 0,
            result: {
              name: NAMES[json.userid],
              manager_userid: json.userid === 'staff02' ? 'manager01' : undefined,
            },
          },
        ];
      case '/media/upload':
        if (!dingtalk.isValid(url.searchParams.get('access_token')))
          return [200, { errcode: 40014 }];
        return [200, { errcode: 0, media_id: await dingtalk.keepUpload(form.get('media')) }];
      case '/v1.0/robot/messageFiles/download':
        if (!dingtalk.isValid(headers['x-acs-dingtalk-access-token']))
          return [400, { code: 'InvalidAuthentication' }];
        return dingtalk.files.has(json.downloadCode) && json.robotCode === 'ding1'
          ? [200, { downloadUrl: `${dingtalk.url}/storage/${json.downloadCode}` }]
          : [400, { code: 'invalidParameter.robotCode.downloadCode' }];
      case '/v1.0/robot/emotion/reply':
      case '/v1.0/robot/emotion/recall':
        if (!dingtalk.isValid(headers['x-acs-dingtalk-access-token']))
          return [400, { code: 'InvalidAuthentication' }];
        return react(url.pathname.endsWith('reply'), json);
      case '/v1.0/robot/oToMessages/batchSend':
      case '/v1.0/robot/groupMessages/send':
        if (!dingtalk.isValid(headers['x-acs-dingtalk-access-token']))
          return [400, { code: json.userIds ? 'token.notExisted' : 'InvalidAuthentication' }];
        return dingtalk.send({
          error_in_200: [200, { processQueryKey: 'key0', invalidStaffIdList: json.userIds }],
          rate_limit: tooFast,
          post: () => post(json),
        });
    }
  }

  const fileOf = (file) => ({ downloadCode: dingtalk.keep(file), fileName: file.name });

  function contentOf({ text, voice, file, quote, forward }) {
    if (voice) return { msgtype: 'audio', content: { downloadCode: 'code1', recognition: '' } };
    if (file) return { msgtype: 'file', content: fileOf(file) };
    if (forward) {
      const entries = forward.map(({ from, text }) => ({
        msgType: 'text',
        senderName: NAMES[from],
        content: text,
      }));
      return { msgtype: 'chatRecord', content: { chatRecord: JSON.stringify(entries) } };
    }
    const repliedMsg = quote && {
      msgType: quote.file ? 'file' : 'text',
      senderId: '$:LWCP_v1:$def',
      content: quote.file ? fileOf(quote.file) : { text: quote.text },
    };
    return {
      msgtype: 'text',
      text: { content: ` ${text}`, isReplyMsg: quote && true, repliedMsg },
    };
  }

  function messageOf({ id, from, group, raw, ...content }) {
    return {
      msgId: `msg${id}==`,
      conversationId: group ? dingtalk.group : `cid_${from}`,
      conversationType: group ? '2' : '1',
      senderStaffId: from,
      senderId: '$:LWCP_v1:$abc',
      senderNick: NAMES[from],
      createAt: now(),
      sessionWebhook: dingtalk.url + sessionWebhook,
      sessionWebhookExpiredTime: now() + 3_600_000,
      ...contentOf(content),
      ...raw,
    };
  }

  const dingtalk = await standIn({
    now,
    route,
    greet: (_, url) => tickets.delete(url.searchParams.get('ticket')),
  });
  return Object.assign(dingtalk, {
    people: Object.keys(NAMES),
    names: NAMES,
    group: 'cidTeam==',
    sessionWebhook,
    /** With a `quotaAnswer`, the calls that get it. */
    quotaOn: '/v1.0/robot/',
    settings: () => settingsOf({ clientId: 'ding1', apiUrl: dingtalk.url }, { clientSecret }),
    hook(event) {
      const timestamp = String(now());
      const sign = createHmac('sha256', clientSecret)
        .update(`${timestamp}\n${clientSecret}`)
        .digest('base64');
      return {
        method: 'POST',
        headers: { 'content-type': 'application/json', timestamp, sign },
        body: JSON.stringify(messageOf(event)),
      };
    },
    forge: (request) => ({
      ...request,
      headers: { ...request.headers, timestamp: String(now() + 1) },
    }),
    push(event) {
      const headers = { topic: '/v1.0/im/bot/messages/get', messageId: secret() };
      const frame = JSON.stringify({
        type: 'CALLBACK',
        headers,
        data: JSON.stringify(messageOf(event)),
      });
      return dingtalk.exchange([frame], (data) => {
        const answer = JSON.parse(data);
        return answer.headers.messageId === headers.messageId ? answer.code === 200 : undefined;
      });
    },
  });
}
