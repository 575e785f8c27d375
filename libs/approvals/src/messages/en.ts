export const en = {
  approve: 'Approve {code}',
  approveForTask: 'For this task',
  reject: 'Reject {code}',

  heading: 'Approval {code}, asked for by {requester}:',
  closing:
    'Answer "approve {code}", "reject {code}" or "revise {code}" with a comment. It expires {expires}.',
  offerForTask: '"approve {code} for this task" lets this task do exactly that again unasked.',
  approvedForTask: '{by} approved {code} for the rest of its task<detail>{what}</detail>',
  proposal:
    'Your preferences are yours to change. I suggest {lines}\nAnswer "approve {code}" or "reject {code}".',
  voids: 'Approving it voids {code}, which is waiting<detail>{what}</detail>',
  wouldVoid:
    'Approving the change of policy {change} would now also void {code}<detail>{what}</detail>',
  nudge: 'This is still waiting for you.',
  asked: "This needs approval, so I've asked {approvers} ({code})<detail>{what}</detail>",
  comment: 'Their comment: {words}',
  policyChange: '{count} {count, plural, one {change} other {changes}} to the policy',
  offerMembership:
    'They are not one of my people. If you know who this is, "add {code}" makes them a member.',
  toApprove: 'approve {code}',
  unknownCode: 'I have nothing of yours with the code {code}.',
  noApprovals: 'Nothing is waiting for your approval.',
  approvals: 'Waiting for your approval: {codes}. Answer with the code.',
  administrator: 'the administrator',
  ended: {
    approved: '{by} approved {code}<detail>{what}</detail>',
    rejected: '{by} rejected {code}, so it will not be done<detail>{what}</detail>',
    returned: '{by} sent {code} back, so it will not be done as it is<detail>{what}</detail>',
    expired: '{code} expired with no answer, so it will not be done<detail>{what}</detail>',
    void: '{code} is void, because the policy changed. Ask again if need be<detail>{what}</detail>',
  },
  intentions: {
    requestApproval: 'ask for an approval',
    approved: 'approve it',
    rejected: 'reject it',
    returned: 'send it back',
  },
  refusals: {
    'not-an-approver': 'You are not one of its approvers, so nothing changed.',
    'approval-expired':
      'That request has expired, so it will not run. It has to be asked for again.',
    'approval-settled': 'That request is settled already, so nothing changed.',
    'unknown-approval': 'I have no such request for approval, so nothing changed.',
  },
} as const;
