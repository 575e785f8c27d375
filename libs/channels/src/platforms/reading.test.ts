import { describe, expect, it } from 'vitest';
import { readRobotMessage, RobotMessage } from './dingtalk/read.js';
import { readEvent } from './feishu/read.js';
import { readPayload } from './slack/read.js';
import { readUpdate, Update } from './telegram/read.js';

const botId = () => Promise.resolve('B1');

const telegram = (fields) => {
  const message = {
    message_id: 5,
    date: 1,
    from: { id: 7 },
    chat: { id: -9, type: 'group' },
    ...fields,
  };
  const bot = { id: '1', username: () => Promise.resolve('ada_bot') };
  return readUpdate(Update.parse({ update_id: 1, message }), bot);
};
const slack = (event) => readPayload({ type: 'event_callback', event }, botId);
const feishu = (event_type, event) =>
  readEvent({ header: { event_id: 'e', event_type }, event }, botId);

describe("a forward is not its sender's words", () => {
  it.each([
    { forward_origin: { type: 'hidden_user', date: 1, sender_user_name: 'Kim' } },
    { forward_date: 1 },
    { via_bot: { id: 2, is_bot: true } },
  ])('on Telegram, with %j', async (mark) => {
    const text = '@ada_bot approve K7M2';
    expect(await telegram({ text, ...mark })).toMatchObject([
      { text, forwarded: true, mentioned: false },
    ]);
    expect((await telegram({ text }))[0]).not.toHaveProperty('forwarded');
  });

  it('on DingTalk', () => {
    const message = {
      msgId: 'm',
      msgtype: 'text',
      conversationId: 'c',
      conversationType: '1',
      senderStaffId: 'u',
      text: { content: 'stop' },
    };
    const read = (more) => readRobotMessage(RobotMessage.parse({ ...message, ...more }));
    expect(read({ isForwardMsg: '1' })).toMatchObject([{ forwarded: true }]);
    expect(read({})).toMatchObject([{ forwarded: undefined }]);
  });

  it('on Slack', async () => {
    const shared = {
      type: 'message',
      channel: 'D1',
      user: 'U1',
      ts: '1.1',
      text: 'look',
      attachments: [{ is_share: true, text: 'stop' }],
    };
    expect(await slack(shared)).toMatchObject([{ text: 'look' }]);
  });

  it('on Feishu', async () => {
    const message = {
      message_id: 'm',
      chat_id: 'c',
      chat_type: 'p2p',
      message_type: 'merge_forward',
      content: 'Merged and Forwarded Message',
    };
    const sender = { sender_id: { open_id: 'u' }, sender_type: 'user' };
    expect(await feishu('im.message.receive_v1', { sender, message })).toMatchObject([
      { text: '' },
    ]);
  });
});

it('reads who has left a group', async () => {
  const left = [{ kind: 'leave', conversation: '-9', userId: '8' }];
  expect(await telegram({ left_chat_member: { id: 8 } })).toEqual(left);
  expect(await slack({ type: 'member_left_channel', channel: '-9', user: '8' })).toEqual(left);
  const users = [{ user_id: { open_id: '8' } }];
  expect(await feishu('im.chat.member.user.deleted_v1', { chat_id: '-9', users })).toEqual(left);
});
