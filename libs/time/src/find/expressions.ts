import { clauseEnd } from '../grammar/guards.js';
import type { Phrase, Role } from '../grammar/phrases.js';
import { longest, means, table, words } from '../grammar/rules.js';
import type { Extent, Token } from '../grammar/tokens.js';
import { clash, combine, hasDate } from '../parts.js';
import type { When } from '../when.js';

/** Phrases that stand together, such as "tomorrow at 3pm UTC". */
export interface Expression extends Extent {
  when: When;
  /** The word that introduces it. */
  role?: Role;
  /** False if it needs the verb beside it, or to be an answer, to count as a time. */
  firm: boolean;
  /** A duration with no direction: "for 10 minutes". */
  isLength?: boolean;
  endsInException?: boolean;
}

type Link = 'beside' | 'pause' | 'range' | 'choice' | 'list';

/** A phrase in its run. It may begin the next member of a list. */
type Joined = Phrase & { opensMember?: boolean };

const link = table<Link>({
  'of|的|份': 'beside',
  ',|(|)|),': 'pause',
  'to|-|~|到|至|,到|(到': 'range',
  'or|, or|或|或者|还是': 'choice',
  'and|, and|&|and again|, and again|和|跟|与|及|以及|、': 'list',
});

/** What joins each phrase to the one before. In "A, B and C" the comma is an "and" too. */
function linksOf(tokens: Token[], phrases: Phrase[]): (Link | undefined)[] {
  const links = phrases.map((right, index) => {
    const left = phrases[index - 1];
    if (!left) return undefined;
    if (left.next === right.first) return 'beside';
    return link.match(tokens, left.next).find((match) => match.next === right.first)?.value;
  });
  for (let index = links.length - 2; index > 0; index--) {
    const areDates = phrases
      .slice(index - 1, index + 1)
      .every(({ when }) => when.monthDays ?? when.month);
    if (links[index] === 'pause' && links[index + 1] === 'list' && areDates) links[index] = 'list';
  }
  return links;
}

export function expressionsOf(tokens: Token[], phrases: Phrase[]): Expression[] {
  const links = linksOf(tokens, phrases);
  const runs: Joined[][] = [];
  for (const [index, phrase] of phrases.entries()) {
    const run = runs.at(-1);
    const joined = run && join(run, links[index], phrase);
    if (joined) run.push(joined);
    else runs.push([phrase]);
  }
  return runs.map((run) => ({
    when: meaningOfList(run),
    role: run[0]?.role,
    firm: run.some((phrase) => phrase.strength === 'firm'),
    endsInException: run.at(-1)?.when.except !== undefined,
    first: run[0]?.first ?? 0,
    next: endOf(tokens, run),
  }));
}

const onwards = means(true, words('开始|起'), clauseEnd);

/** 开始 closes 「从2月1号十点开始」, where in 「会议十点开始」 it is a verb. */
function endOf(tokens: Token[], run: Phrase[]): number {
  const end = run.at(-1)?.next ?? 0;
  if (!run.some(({ role }) => role === 'from')) return end;
  return longest(onwards, tokens, end)?.next ?? end;
}

const MAX_PHRASES_IN_A_RUN = 12;

/** The phrase as it continues the run, or undefined if it begins a new one. */
function join(run: Joined[], link: Link | undefined, phrase: Phrase): Joined | undefined {
  if (!link || run.length >= MAX_PHRASES_IN_A_RUN) return undefined;
  const { when, role } = phrase;
  if (narrowsException(run.at(-1), link, phrase))
    return { ...phrase, when: { problem: 'unsupported' } };

  const member = run.slice(
    Math.max(
      0,
      run.findLastIndex(({ opensMember }) => opensMember),
    ),
  );
  const clashes = role !== 'from' && role !== 'until' && clash(meaningOf(member), when);
  const doubtful = phrase.strength !== 'firm' || run.every((one) => one.strength !== 'firm');
  switch (link) {
    case 'beside':
      return clashes && (doubtful || role === 'for') ? undefined : phrase;
    case 'pause':
      // In "the exam is on Friday, two days before…" the event's time stays in the text.
      return clashes || (when.offset ?? (doubtful && when.problem)) ? undefined : phrase;
    case 'range':
      return { ...phrase, role: 'until' };
    case 'list':
      if (phrase.strength !== 'firm' && !when.dayPart && !hasDate(when)) return undefined;
      return { ...phrase, opensMember: !when.except && role !== 'until' };
    case 'choice':
      return doubtful && !when.dayPart
        ? undefined
        : { ...phrase, when: { problem: 'conflict', doubt: hasDate(when) ? 'day' : 'hour' } };
  }
}

/** "Except Sundays in August" says more of the exception than a repeat can hold. */
function narrowsException(previous: Phrase | undefined, link: Link, phrase: Phrase): boolean {
  const { when, role, closing, strength } = phrase;
  // 「8月的周日除外」.
  if (when.except)
    return (
      link === 'beside' &&
      previous?.when.month !== undefined &&
      !previous.role &&
      !previous.when.monthDays
    );
  if (!previous?.when.except || when.lasting) return false;
  if (link === 'pause') return when.month !== undefined && role === 'at';
  const isOwnHour = when.clocks && !closing && (role === 'at' || (!role && strength === 'firm'));
  return !isOwnHour && (!when.repeat || when.dayPart !== undefined) && !when.hours;
}

function meaningOfList(run: Joined[]): When {
  const members: Phrase[][] = [];
  for (const phrase of run) {
    if (phrase.opensMember || members.length === 0) members.push([]);
    members.at(-1)?.push(phrase);
  }
  const [first = {}, ...also] = members.map(meaningOf);
  const problem = also.find((member) => member.problem)?.problem;
  return also.length === 0 ? first : { ...(problem && { problem }), ...first, also };
}

/** Sorts the phrases into the time itself and the start and end of a repeat or a range. */
function meaningOf(run: Phrase[]): When {
  const slots: { main: When; from?: When; until?: When } = { main: {} };
  let slot: keyof typeof slots = 'main';
  for (const phrase of run) {
    const { role, closing } = phrase;
    const when = qualified(phrase);
    const { repeat, zone, problem, except, hours, lasting, count } = when;
    const isOfTheWhole =
      (repeat ?? zone ?? problem ?? except ?? hours ?? lasting ?? count) !== undefined;
    if (role === 'until' && slot === 'main' && isBareDate(slots.main) && hasDate(when)) {
      // 「10号到12号」: what came before was the start.
      [slots.from, slots.main] = [slots.main, {}];
    }
    if (role === 'from' || role === 'until') slot = role;
    if (isOfTheWhole) slot = 'main';
    if (closing === 'from' && slot === 'main' && !slots.main.repeat && !repeat) {
      // 「明天起每天」: likewise.
      [slots.from, slots.main, slot] = [slots.main, {}, 'from'];
    }
    if (closing === 'until' && slot === 'main' && !isOfTheWhole) slot = 'until';

    const target = closing === 'from' && !repeat ? 'from' : slot;
    slots[target] = combine(slots[target] ?? {}, when);
    if (closing === 'from' || closing === 'until') slot = 'main';
  }
  const { main, ...bounds } = slots;
  const problem = bounds.from?.problem ?? bounds.until?.problem;
  return { ...(problem && { problem }), ...main, ...bounds };
}

function isBareDate(when: When): boolean {
  return hasDate(when) && (when.repeat ?? when.clocks ?? when.dayPart) === undefined;
}

/** "Before 5pm" and "after Friday" leave the moment open; "after 5pm" may as well be 5pm. */
function qualified({ when, role, closing }: Phrase): When {
  const roles = [role, closing];
  if (when.delay ?? when.loose ?? when.offset) return when;
  const isOpen = roles.includes('before') || (roles.includes('after') && !when.clocks);
  return isOpen ? { problem: 'vague', ...when } : when;
}
