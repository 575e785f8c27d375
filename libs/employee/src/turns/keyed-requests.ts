import {
  DAY_MS,
  olderThan,
  type EmployeeState,
  type EventData,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';

const KEPT_MS = DAY_MS;

/** The first request that came with an idempotency key, and what became of it. */
export interface KeyedRequest {
  requestId: string;
  traceId: string;
  at: number;
  fingerprint: string;
  verdict?: EventData<'verdict.reached'>;
  approval?: { id: string; code: string };
}

export interface KeyedRequests {
  /** Oldest first. */
  byKey: Map<string, KeyedRequest>;
  /** By request id. */
  unjudged: Map<string, KeyedRequest>;
  /** A verdict's facts follow it at once, so only the last can still ask for an approval. */
  lastJudged?: { verdictId: string; request: KeyedRequest };
}

export function emptyKeyedRequests(): KeyedRequests {
  return { byKey: new Map(), unjudged: new Map() };
}

/** By the time of the new request, since an idle employee has had no event to sweep its state. */
export function requestUnder(
  { keyedRequests }: EmployeeState,
  key: string,
  now: number,
): KeyedRequest | undefined {
  const first = keyedRequests.byKey.get(key);
  return first && now - first.at <= KEPT_MS ? first : undefined;
}

/** Two replicas may each log a request with the same key. Only the first is decided. */
export function admitRequest(state: EmployeeState, event: EventOf<'request.submitted'>): void {
  const { id: requestId, traceId, data } = event;
  if (data.idempotency) {
    const { key, fingerprint } = data.idempotency;
    const at = Date.parse(event.at);
    if (requestUnder(state, key, at)) return;

    const { byKey, unjudged } = state.keyedRequests;
    const request = { requestId, traceId, at, fingerprint };
    byKey.delete(key);
    byKey.set(key, request);
    unjudged.set(requestId, request);
  }
  state.inbox.requests.set(requestId, event);
}

/** It needs a verdict's decision, so it runs before that leaves the state. */
export function foldKeyedRequests(state: EmployeeState, event: LogEvent): void {
  const { keyedRequests, decisions } = state;
  if (event.type === 'verdict.reached') {
    const [requestId = ''] = decisions.get(event.data.decisionId)?.data.inputs ?? [];
    const request = keyedRequests.unjudged.get(requestId);
    keyedRequests.unjudged.delete(requestId);
    keyedRequests.lastJudged = request && { verdictId: event.id, request };
    if (request) request.verdict = event.data;
  } else if (event.type === 'approval.requested' && event.data.subject.kind !== 'task') {
    const { verdictId, request } = keyedRequests.lastJudged ?? {};
    if (request && event.causeId === verdictId)
      request.approval = { id: event.id, code: event.data.code };
  }
}

export function expireKeyedRequests({ keyedRequests: { byKey } }: EmployeeState, now: number) {
  for (const key of olderThan(byKey, now - KEPT_MS, ({ at }) => at)) byKey.delete(key);
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    keyedRequests: KeyedRequests;
  }
}
