import type { Outgoing, Receipt, SendEnd } from '@onduty/delivery';
import { mustGet, type EmployeeState, type EventData, type EventOf } from '@onduty/kernel';
import type { Commitments } from '../state.js';

export function commitmentIdsOf({
  commitmentId,
  fulfils = [],
}: EventData<'message.queued'>): string[] {
  return commitmentId === undefined ? fulfils : [commitmentId, ...fulfils];
}

export function linkMessage(
  { commitments }: EmployeeState,
  { id, data }: EventOf<'message.queued'>,
): void {
  for (const commitmentId of commitmentIdsOf(data)) {
    const commitment = mustGet(commitments.all, commitmentId, 'commitment');
    commitment.messageIds.push(id);
    commitment.inDoubt = false;
  }
}

/** Tells commitments what became of their messages. */
export function noteOwnersTold(
  { commitments }: EmployeeState,
  { messages, end, receipt }: SendEnd,
): void {
  const isGivenUp = end === 'dead' || end === 'in_doubt';
  for (const message of messages) {
    for (const commitment of commitmentIdsOf(message).flatMap(
      (id) => commitments.all.get(id) ?? [],
    )) {
      commitment.messageIds = commitment.messageIds.filter((id) => id !== message.id);
      if (isGivenUp && !message.withdrawn) commitment.inDoubt = end === 'in_doubt';
    }
    if (receipt) noteReceipt(commitments, message, receipt);
  }
}

function noteReceipt({ all, kept }: Commitments, message: Outgoing, receipt: Receipt): void {
  for (const id of message.fulfils ?? []) if (all.has(id)) kept.add(id);

  const commitment = all.get(message.commitmentId ?? '');
  const isLastForGroup = commitment?.everyone && commitment.status !== 'pending';
  if (isLastForGroup && !message.withdrawn) kept.add(commitment.id);
  if (!commitment?.unconfirmed) return;
  const { at, address, isFromBefore } = receipt;
  const where = isFromBefore ? address : message.address;
  commitment.told = { firstAt: commitment.told?.firstAt ?? at, lastAt: at, where };
}
