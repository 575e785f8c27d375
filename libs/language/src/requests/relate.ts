import { isRepeat } from '@onduty/time';
import {
  asDetails,
  asKept,
  asksToChaseThem,
  asReference,
  asTime,
  isCondition,
  isCorrection,
  namesReminder,
} from './fragment.js';
import type { Phrase } from './phrase.js';
import { asksForMore, opensNewSubject } from './plain.js';
import { isLoose, isSpecific, type Create, type Request } from './request.js';

/** What sets a piece of a message off from the one before. */
export type Link = 'stop' | 'conjunction' | 'comma';

/** A longer clause is not read again for every piece that follows it. */
export const LONGEST_REREAD = 400;

/** An `aside` is ignored. An object rewrites the last request, and the next one if that remains. */
type Relation = 'separate' | 'continues' | 'aside' | { last: Request; next?: Request };

export function relate(last: Request, next: Request, link: Link): Relation {
  if (last.kind === 'create') return relateToCreate(last, next, link);

  if (next.kind === 'create' && isLoose(last)) {
    // "I have a meeting at 3, remind me": what the request lacks came before it.
    const lacksPart = next.description === '' || next.times.length === 0;
    const isTime = asTime(last, { answer: false }) !== undefined;
    if (next.colleagues) return isTime ? 'continues' : 'separate';
    const isContext = last.kind === 'fragment' && link === 'comma';
    return lacksPart || isTime || isContext ? 'continues' : 'separate';
  }
  if (last.kind === 'fragment' && next.kind === 'change') {
    if (link === 'comma' && isCondition(last)) return { last: { ...last, kind: 'on-condition' } };
    // 「除了周报，都取消」.
    if (next.target.scope !== 'one' && link === 'comma') return 'continues';
    // "The Sam one, cancel it".
    if (isSpecific(next.target) || !namesReminder(last)) return 'separate';
    return { last, next: { ...next, target: asReference(last) } };
  }
  if (next.kind !== 'fragment') return 'separate';
  if (['fragment', 'remind-another', 'namesakes'].includes(last.kind)) return 'continues';
  if (last.kind !== 'change' && last.kind !== 'list') return 'separate';

  // "Cancel them all, except the gym one".
  const except = last.kind === 'change' && last.target.scope !== 'one' && asKept(next);
  if (except) return { last: { ...last, target: { ...last.target, except } } };

  // "Cancel 1, 3", "cancel the gym one and the Sam one", but "cancel that, I went already".
  const { positions } = asReference(next);
  if (last.kind === 'change' && link !== 'stop' && positions.length > 0) return 'continues';
  if (last.kind === 'change' && link !== 'stop' && namesReminder(next) && isSpecific(last.target)) {
    return { last, next: { ...last, target: asReference(next) } };
  }
  if (link === 'conjunction' || asTime(next, { answer: false })) return 'continues';
  return link === 'comma' ? 'aside' : 'separate';
}

/** Whether one of two pieces is for a model. `linked` is the later one with what sets it off. */
export function changesSubject(last: Request, next: Request, link: Link, linked: Phrase): boolean {
  if (isLoose(last)) return next.kind === 'create' && next.description !== '' && asksForMore(last);
  if (!isLoose(next) || asTime(next, { answer: false })) return false;
  if (last.kind !== 'create') return asksForMore(next);

  const { marked, timeAt } = asDetails(next);
  if (last.description === '' || marked) return false;
  if (asksForMore(next) && link === 'stop') return true;
  if (timeAt === 'start') return false;
  // "Can you remind me to call Sam and check the order?" is one question.
  return (
    opensNewSubject(linked) || (link === 'comma' && asksForMore(next) && next.phrase.has(/\?$/))
  );
}

function relateToCreate(last: Request<Create>, next: Request, link: Link): Relation {
  const isRelay = next.kind === 'create' && next.colleagues !== undefined;
  if (isRelay || next.kind === 'namesakes') {
    // In "remind me to book a room and remind Sam to come", the speaker does the reminding.
    const hasTime = next.kind === 'create' && (next.times.length > 0 || next.atOnce === true);
    return last.colleagues || hasTime || link === 'stop' ? 'separate' : 'continues';
  }
  if (last.colleagues && asksToChaseThem(next)) return 'continues';
  // "Remind Sam at 3 to pay and remind Zed to sign" must not send Zed's part to Sam.
  if (last.colleagues && next.kind === 'remind-another') return 'separate';
  if (last.colleagues && next.kind === 'create') return 'separate';
  if (isLoose(next)) return sibling(last, next, link) ?? 'continues';
  if (next.kind === 'create') {
    // 「设个闹钟，七点叫我」 is one request.
    const isOne = last.times.length === 0 && (last.description === '' || next.description === '');
    const onlyNames = last.description === '' && next.times.length === 0;
    return isOne || onlyNames ? 'continues' : 'separate';
  }
  if (next.kind === 'change' && next.edit.verb === 'chase') return 'continues';
  if (link === 'stop' || next.kind === 'list' || next.kind === 'thanks') return 'separate';

  // In "remind me to call the gym and cancel it", the command is the reminder's own.
  const takesBack = isCorrection(next) || next.kind === 'never-mind';
  const isCommand =
    next.kind === 'change' &&
    next.target.scope === 'one' &&
    (namesReminder(next) || next.target.positions.length > 0);
  return takesBack || isCommand ? 'separate' : 'continues';
}

/** "... and at 5 to Y": a second reminder that shares the first one's request. */
function sibling(last: Request<Create>, next: Request, link: Link): Relation | undefined {
  const [lastTime] = last.times.slice(-1);
  if (!lastTime || last.phrase.length > LONGEST_REREAD) return undefined;
  const { description, time, timeAt, marked } = asDetails(next);
  if (!time) return undefined;
  // "Tomorrow remind Sam and Bob at 10" goes on with the names.
  if (last.colleagues && last.description === '' && timeAt !== 'start') return undefined;

  if (description === '' || last.description === '') {
    // "At 8 and at 9 to stretch" is two, but "every Monday and Friday" is one.
    if (link !== 'conjunction' || isRepeat(lastTime.when) || isRepeat(time.when)) return undefined;
  } else {
    const endsInTime = last.phrase.trim().text.endsWith(lastTime.said.text);
    const isParallel = timeAt === 'start' || marked || (timeAt === 'end' && endsInTime);
    if (!isParallel) return undefined;
  }
  const times = [...last.times.slice(-2), time];
  return {
    last: { ...last, description: last.description || description, again: 'no' },
    next: {
      ...last,
      phrase: next.phrase,
      description: description || last.description,
      times,
      again: 'no',
    },
  };
}
