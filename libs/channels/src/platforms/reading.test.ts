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

const dingtalk = (fields) =>
  readRobotMessage(
    RobotMessage.parse({
      msgId: 'm',
      msgtype: 'text',
      conversationId: 'c',
      conversationType: '1',
      senderStaffId: 'u',
      ...fields,
    }),
  );

describe('a quote', () => {
  it.each([
    [
      {
        reply_to_message: { message_id: 2, from: { id: 8, first_name: 'Kim' }, text: 'a, b' },
        quote: { text: 'b' },
      },
      'Kim',
    ],
    [
      {
        reply_to_message: {
          message_id: 2,
          from: { id: 8 },
          text: 'b',
          forward_origin: { sender_user_name: 'Joe' },
        },
      },
      'Joe',
    ],
    [{ external_reply: { origin: { chat: { title: 'News' } } }, quote: { text: 'b' } }, 'News'],
  ])('on Telegram is the part picked out, by its first author: %j', async (fields, sender) => {
    expect(await telegram({ text: 'see', ...fields })).toMatchObject([
      { text: 'see', quoted: { text: 'b', sender } },
    ]);
  });

  it('on Slack is a shared message, whose mention is not ours', async () => {
    const attachments = [{ is_share: true, author_name: 'Kim', text: '<@B1> a &amp; b' }];
    expect(
      await slack({
        type: 'message',
        channel: 'C1',
        user: 'U1',
        ts: '1.1',
        text: 'see',
        attachments,
      }),
    ).toMatchObject([
      { text: 'see', mentioned: false, quoted: { text: '@B1 a & b', sender: 'Kim' } },
    ]);
  });

  it("of a voice note never becomes the sender's own", () => {
    const repliedMsg = { msgType: 'audio', content: { recognition: 'stop', downloadCode: 'd' } };
    expect(dingtalk({ text: { content: '', repliedMsg } })).toMatchObject([
      {
        text: '',
        quoted: { text: 'stop' },
        attachments: [{ kind: 'file', transcript: undefined }],
      },
    ]);
  });

  it.each([
    [{ msgType: 'chatRecord', content: { summary: '["Kim:a","Joe:b"]' } }, 'Kim:a\nJoe:b'],
    [{ msgType: 'richText', content: { richText: [{ msgType: 'text', content: 'a' }] } }, 'a'],
    [{ msgType: 7, content: [] }, undefined],
  ])('on DingTalk is read from %j', (repliedMsg, words) => {
    const [{ text, quoted }] = dingtalk({ text: { content: 'see', repliedMsg } });
    expect([text, quoted?.text]).toEqual(['see', words]);
  });
});

it("takes neither a link's preview nor a live location for an edit, and a tombstone for a recall", async () => {
  const changed = (message) =>
    slack({
      type: 'message',
      subtype: 'message_changed',
      channel: 'C1',
      message: { ts: '1.1', user: 'U1', text: 'a', ...message },
      previous_message: { text: 'a' },
    });
  expect(await changed({ edited: {}, attachments: [{ from_url: 'u', text: 'b' }] })).toEqual([]);
  expect(await changed({ subtype: 'tombstone' })).toEqual([{ kind: 'recall', id: '1.1' }]);

  const edited_message = {
    message_id: 5,
    date: 1,
    from: { id: 7 },
    chat: { id: 7, type: 'private' },
    location: {},
  };
  expect(await readUpdate(Update.parse({ update_id: 1, edited_message }), { id: '1' })).toEqual([]);
});

it.each([false, true])(
  "takes Slack's transcript only if it is whole (has_more: %s)",
  async (has_more) => {
    const files = [
      {
        id: 'F1',
        mimetype: 'audio/mp4',
        size: 9,
        transcription: { preview: { content: 'hi', has_more } },
      },
    ];
    const [{ attachments }] = await slack({
      type: 'message',
      channel: 'D1',
      user: 'U1',
      ts: '1.1',
      files,
    });
    expect(attachments).toEqual([
      {
        kind: 'audio',
        ref: 'F1',
        mediaType: 'audio/mp4',
        size: 9,
        transcript: has_more ? undefined : 'hi',
      },
    ]);
  },
);

it('reads who has left a group', async () => {
  const left = [{ kind: 'leave', conversation: '-9', userId: '8' }];
  expect(await telegram({ left_chat_member: { id: 8 } })).toEqual(left);
  expect(await slack({ type: 'member_left_channel', channel: '-9', user: '8' })).toEqual(left);
  const users = [{ user_id: { open_id: '8' } }];
  expect(await feishu('im.chat.member.user.deleted_v1', { chat_id: '-9', users })).toEqual(left);
});
