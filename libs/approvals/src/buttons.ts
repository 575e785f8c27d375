import { partsOf, type Button, type Delivery, type Outgoing } from '@onduty/delivery';
import type { Language } from '@onduty/i18n';
import type { EmployeeState } from '@onduty/kernel';
import { messages } from './messages/index.js';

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
function approvalButtons({ id, code }: { id: string; code: string }, language: Language): Button[] {
  const { approve, reject } = messages[language];
  return [
    { label: approve({ code }), value: `approved:${id}`, style: 'primary' },
    { label: reject({ code }), value: `rejected:${id}`, style: 'danger' },
  ];
}

/** Undefined for a value that no button of ours has. */
export function readClick(value: string) {
  const [, answer, approvalId] = /^(approved|rejected):([\w-]{1,55})$/.exec(value) ?? [];
  if (approvalId === undefined) return undefined;
  return { approvalId, answer: answer === 'approved' ? 'approved' : 'rejected' } as const;
}
