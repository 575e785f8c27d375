import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  approve: '同意 {code}',
  approveForTask: '本任务内都同意',
  reject: '拒绝 {code}',

  heading: '审批 {code}，由{requester}提出：',
  closing: '请回复“同意 {code}”、“拒绝 {code}”，或“退回 {code}”加上意见。{expires}过期。',
  offerForTask: '回复“同意 {code} 本任务”，这个任务再做完全相同的操作时就不再询问。',
  approvedForTask: '{by}已同意{code}，在本任务内一直有效<detail>{what}</detail>',
  proposal: '你的偏好由你来定。我建议{lines}\n请回复“同意 {code}”或“拒绝 {code}”。',
  voids: '同意后，待审批的{code}将作废<detail>{what}</detail>',
  wouldVoid: '如果同意规则改动{change}，{code}也将作废<detail>{what}</detail>',
  nudge: '这件事还在等你审批。',
  asked: '这件事需要审批，我已请{approvers}过目（{code}）<detail>{what}</detail>',
  comment: '意见：{words}',
  policyChange: '规则的{count}处改动',
  offerMembership: '对方不在我的名单里。如果你能确认其身份，回复“添加 {code}”可将其加为成员。',
  toApprove: '同意审批 {code}',
  unknownCode: '没有找到你名下编号为 {code} 的事项。',
  noApprovals: '没有等你审批的事项。',
  approvals: '等你审批的有：{codes}。请带上编号回复。',
  administrator: '管理员',
  ended: {
    approved: '{by}已同意 {code}<detail>{what}</detail>',
    rejected: '{by}已拒绝 {code}，不会执行<detail>{what}</detail>',
    returned: '{by}退回了 {code}，不会照原样执行<detail>{what}</detail>',
    expired: '{code} 无人答复，已经过期，不会执行<detail>{what}</detail>',
    void: '规则有变，{code} 已作废，如有需要请重新提出<detail>{what}</detail>',
  },
  intentions: {
    requestApproval: '申请审批',
    approved: '同意',
    rejected: '拒绝',
    returned: '退回',
  },
  refusals: {
    'not-an-approver': '你不是这件事的审批人，所以没有任何变化。',
    'approval-expired': '这项审批已经过期，不会执行。如有需要请重新提出。',
    'approval-settled': '这项审批已经有结果了，所以没有任何变化。',
    'unknown-approval': '没有这项审批，所以没有任何变化。',
  },
};
