import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  paired: '配对成功。从现在起，我知道在这里你就是{name}。',
  knocked:
    '{who} 给我发了消息，但不在我的名单里，所以我没有回复。请回复“允许 {stranger}”或“屏蔽 {stranger}”；回复“添加 {stranger}”可将其加为成员。',
  admitted: '{stranger} 现在可以和我对话了。',
  blocked: '我不会理会 {stranger}。',
  welcome: '我的主管已同意你和我对话，请把消息再发一次。',
  added: '{name}（{id}）已成为成员。说“移除成员 {id}”可以取消。',
  stillWaiting: '对方之前的请求仍在等待审批：{codes}。',
  removed: '{name}已不再是成员，我不会再理会其消息。说“添加 {id}”可以恢复。',
  unverified: '{id}（未验证）',
  unverifiedName: '{id}（自称“{name}”，未验证）',
  whoami: {
    listed: '你在我的名单里是 `{key}`。',
    unlisted: '你不在我的名单里。',
    user: '你在 {channel} 上的 ID：`{id}`',
    group: '本群的 ID：`{id}`',
  },
  intentions: {
    addMember: '添加成员',
    answerStranger: '允许或屏蔽陌生人',
    offerPairing: '生成配对码',
    pair: '配对账号',
    removeMember: '移除成员',
    issueToken: '签发令牌',
    revokeToken: '吊销令牌',
  },
  refusals: {
    'unknown-pairing': '这个配对码不对、已用过或已过期。可以用 onduty pair 生成新的。',
    'name-taken':
      '这个名字已经有人用了，所以没有添加。如果是同一个人，请用“onduty pair”配对；如果不是，请再说一次，并在后面加上“，叫”和另一个名字。',
    'is-a-member': '对方是成员，所以没有屏蔽。请说“移除成员”加上名字，或从 employee.yaml 里删除。',
    'member-in-file': '对方列在 employee.yaml 里，只能在那里移除。',
    'paired-already': '这个账号已经对应另一个人，所以我没有改动。',
    'unknown-person': '我不认识这个人，所以没有改动。',
    'link-used': '这个登录链接已经用过了。',
    'unknown-token': '没有这个令牌，所以没有改动。',
  },
};
