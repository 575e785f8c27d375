import { partsOf, type Button, type Delivery, type Outgoing } from '@onduty/delivery';
import type { Language } from '@onduty/i18n';
import type { EmployeeState } from '@onduty/kernel';
import { isRepeatable } from './events.js';
import { messages } from './messages/index.js';
import type { Approval } from './state.js';

const MAX_BUTTON_ROWS = 5;

export function buttonsFor(
  { outbox, approvals }: EmployeeState,
  message: Outgoing,
): Delivery['buttons'] {
  const asked = partsOf(outbox, message).flatMap(
    ({ approvalId = '' }) => approvals.all.get(approvalId) ?? [],
  );
  if (asked.length === 0) return undefined;
  return [...new Set(asked)]
    .slice(0, MAX_BUTTON_ROWS)
    .map((approval) => approvalButtons(approval, message.recipient.language));
}

/** A button holds the approval's id, since its code may one day be another's. */
function approvalButtons({ id, code, subject }: Approval, language: Language): Button[] {
  const { approve, approveForTask, reject } = messages[language];
  const forTask: Button = { label: approveForTask(), value: `task:${id}`, style: 'primary' };
  return [
    { label: approve({ code }), value: `approved:${id}`, style: 'primary' },
    ...(isRepeatable(subject) ? [forTask] : []),
    { label: reject({ code }), value: `rejected:${id}`, style: 'danger' },
  ];
}

/** Undefined for a value that no button of ours has. */
export function readClick(value: string) {
  const [, answer, approvalId] = /^(approved|task|rejected):([\w-]{1,55})$/.exec(value) ?? [];
  if (approvalId === undefined) return undefined;
  if (answer === 'task') return { approvalId, answer: 'approved', forTask: true } as const;
  return { approvalId, answer: answer === 'approved' ? 'approved' : 'rejected' } as const;
}
