import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  sending: '我这就发给{to}。',
  askedBy: '{requester}让我转告：\n{message}',
  fromProgram: '来自程序“{from}”：\n{quote}',
  inDoubt:
    '无法确认发给{to}的消息是否送达（{reason}）{isQuoted, select, true {：“{what}”} other {}}。可以在控制台重发或忽略。',
  dead: '发给{to}的消息没能送达（{reason}）{isQuoted, select, true {：“{what}”} other {}}。可以在控制台重发或忽略。',
  passOn: '要我把这段话转告{readers}吗？“{words}”',
  wouldAsk: '你没有这项授权，所以我会先请{approvers}批准。',
  wholeTeam: '整个团队',
  yesOrNo: '请回复“是”或“不用”。你不同意，我就不会转告。',
  confirm: '下面的事我还没有办。要办吗？',
  readBy: '{readers}会看到这些内容。',
  confirmHere: '请在一小时内回复“是”或“不用”。',
  confirmInGroup: '只有{name}可以确认：请在一小时内回复“@{employee} 是”或“@{employee} 不用”。',
  cut: '（其余内容太长，无法在这里发送。完整内容请在控制台查看。）',
  fileNotSent: '文件 {name} 无法在这里发送，请到控制台的任务里下载。',
  late: '（抱歉，这条提醒晚了，原定时间是{due}。）',
  repeat: '（这条消息可能重复。）',
  label: '给{to}的消息',
  approval: '给{to}发消息：{text}',
  intentions: {
    cancelNotification: '取消通知',
    notify: '发送通知',
    sendMessage: '发消息',
    resend: '重发消息',
    dismiss: '放弃消息',
  },
  refusals: {
    'unknown-destination': '我联系不上对方，所以没有办。',
    'unknown-message': '待发和已放弃的消息里都没有这一条，所以没有改动。',
    'on-its-way': '那条消息正在发送或已经撤回，所以没有改动。',
    'outbox-full': '待发的消息太多，所以没有再添加。',
  },
};
