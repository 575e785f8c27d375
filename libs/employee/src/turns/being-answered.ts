import { isAddressed } from '@onduty/conversations';
import { isHired, type EmployeeState, type Received } from '@onduty/kernel';

/** For each of a model's open turns, the last of its messages that addresses the employee. */
export function messagesBeingAnswered(state: EmployeeState): Received[] {
  if (!isHired(state)) return [];
  const { inbox, usage } = state;
  const waiting = (id: string) => inbox.lanes.get(inbox.laneOf.get(id) ?? '')?.waiting.get(id);

  return [...usage.turns.values()].flatMap(({ started }) => {
    const messages = started.data.inputs.flatMap((id) => waiting(id) ?? []);
    return messages.findLast((message) => isAddressed(state, message)) ?? [];
  });
}

/** Whether a model is working on something that the person wrote in the console or the terminal. */
export function isAnsweringLocally(state: EmployeeState, person: string): boolean {
  return messagesBeingAnswered(state).some(
    ({ data: { address } }) => address.channel === 'local' && address.conversation === person,
  );
}
