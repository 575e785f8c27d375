import { isRemark, type ReminderRequest } from '@onduty/language';
import type { Situation } from './turn.js';

const ACTS: ReminderRequest['kind'][] = ['create', 'change'];

/**
 * The requests of a burst, with each message that was understood only in part put as one that was
 * not. Undefined if there is no such message.
 */
export function readWhole(
  requests: ReminderRequest[],
  unread: ReminderRequest[],
  { hasModel }: Situation,
): ReminderRequest[] | undefined {
  let whole: ReminderRequest[] | undefined;
  for (const source of new Set(unread.map((request) => request.source))) {
    const message = requests.filter((request) => request.source === source);
    const act = message.find((request) => ACTS.includes(request.kind) && !unread.includes(request));
    if (!act) continue;

    const parts = message.filter((request) => unread.includes(request));
    const isPassing = (part: ReminderRequest) => part.kind !== 'create' && isRemark(part, act);
    // A model can make more of a remark than the rules, which only let it pass.
    const part = parts.find((one) => hasModel === true || !isPassing(one));
    whole = (whole ?? requests).flatMap((request) => {
      if (!part) return parts.includes(request) ? [] : [request];
      if (request.source !== source) return [request];
      return request === act ? [asUnread(act, part)] : [];
    });
  }
  return whole;
}

function asUnread(
  { kind, phrase, source, language }: ReminderRequest,
  part: ReminderRequest,
): ReminderRequest {
  const words = (part.kind === 'create' ? part.unread : undefined) ?? part.phrase.trim().text;
  return { kind: 'unread', words, wantsReminder: kind === 'create', phrase, source, language };
}
