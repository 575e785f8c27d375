import type { ActionRequest } from '@onduty/conversations';
import { following, type LogEvent, type Tick } from '@onduty/kernel';

export function decideRequest(request: ActionRequest, tick: Tick): LogEvent {
  const isOwn = request.type === 'routine.proposed';
  return following(request, tick)('decision.made', {
    inputs: [request.id],
    by: isOwn ? 'rules' : 'api',
    intent: isOwn ? 'routine' : 'request',
    decision: 'REPLY',
    reason: isOwn ? 'A routine asked for it' : 'Asked for through the API',
    actions: request.data.actions,
  });
}

/** The validator refuses the decision that stands in for it, so whoever waits has a verdict. */
export function setRequestAside(request: ActionRequest, reason: string, tick: Tick): LogEvent[] {
  const emit = following(request, tick);
  const inputs = [request.id];
  return [
    emit('input.set_aside', { inputs, reason }),
    emit('decision.made', {
      inputs,
      by: 'rules',
      intent: 'set_aside',
      decision: 'IGNORE',
      reason: 'set aside',
      actions: [],
    }),
  ];
}
