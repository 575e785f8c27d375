import type { Phrase, Role } from '../grammar/phrases.js';
import { table } from '../grammar/rules.js';
import type { Extent, Token } from '../grammar/tokens.js';
import { clash, combine, hasDate } from '../parts.js';
import type { When } from '../when.js';
import { excepting } from './exceptions.js';

/** Phrases that stand together, such as "tomorrow at 3pm UTC". */
export interface Expression extends Extent {
  when: When;
  /** The word that introduces it. */
  role?: Role;
  /** False if it needs the verb beside it, or to be an answer, to count as a time. */
  firm: boolean;
}

type Link = 'beside' | 'pause' | 'range' | 'choice';

const link = table<Link>({
  'of|的|份': 'beside',
  ',|(|)|),': 'pause',
  'to|-|~|到|至|,到|(到': 'range',
  'or|and|, or|, and|或|或者|还是|和|跟|、': 'choice',
});

function linkBetween(tokens: Token[], left: Phrase, right: Phrase): Link | undefined {
  if (left.next === right.first) return 'beside';
  return link.match(tokens, left.next).find((match) => match.next === right.first)?.value;
}

export function expressionsOf(tokens: Token[], phrases: Phrase[]): Expression[] {
  const runs: Phrase[][] = [];
  for (const phrase of phrases) {
    const run = runs.at(-1);
    const previous = run?.at(-1);
    const joined = run && previous && join(run, linkBetween(tokens, previous, phrase), phrase);
    if (joined) run.push(joined);
    else runs.push([phrase]);
  }
  return runs.map((run) => ({
    when: meaningOf(run),
    role: run[0]?.role,
    firm: run.some((phrase) => phrase.strength === 'firm'),
    first: run[0]?.first ?? 0,
    next: run.at(-1)?.next ?? 0,
  }));
}

const MAX_PHRASES_IN_A_RUN = 12;

/** The phrase as it continues the run, or undefined if it begins a new one. */
function join(run: Phrase[], link: Link | undefined, phrase: Phrase): Phrase | undefined {
  if (!link || run.length >= MAX_PHRASES_IN_A_RUN) return undefined;
  const clashes =
    phrase.role !== 'from' && phrase.role !== 'until' && clash(meaningOf(run), phrase.when);
  const doubtful = phrase.strength !== 'firm' || run.every((one) => one.strength !== 'firm');
  switch (link) {
    case 'beside':
      return clashes && (doubtful || phrase.role === 'for') ? undefined : phrase;
    case 'pause':
      return clashes || (doubtful && phrase.when.problem) ? undefined : phrase;
    case 'range':
      return { ...phrase, role: 'until' };
    case 'choice':
      return doubtful && !phrase.when.dayPart
        ? undefined
        : {
            ...phrase,
            when: { problem: 'conflict', doubt: hasDate(phrase.when) ? 'day' : 'hour' },
          };
  }
}

/** Sorts the phrases into the time itself and the start and end of a repeat or a range. */
function meaningOf(run: Phrase[]): When {
  const slots: { main: When; from?: When; until?: When } = { main: {} };
  let slot: keyof typeof slots = 'main';
  for (const phrase of run) {
    const { role, closing } = phrase;
    if (role === 'from' || role === 'until') slot = role;
    const when = qualified(phrase);
    if (phrase.when.repeat ?? phrase.when.zone ?? phrase.when.problem ?? when.except) slot = 'main';
    if (closing === 'from' && slot === 'main' && !slots.main.repeat && !phrase.when.repeat) {
      // 「明天起每天」: what came before was the start.
      [slots.from, slots.main, slot] = [slots.main, {}, 'from'];
    }
    if (closing === 'until' && slot === 'main' && !phrase.when.repeat) slot = 'until';

    const target = closing === 'from' && !phrase.when.repeat ? 'from' : slot;
    slots[target] = combine(slots[target] ?? {}, when);
    if (closing === 'from' || closing === 'until') slot = 'main';
  }
  const { main, ...bounds } = slots;
  const problem = bounds.from?.problem ?? bounds.until?.problem;
  return { ...(problem && { problem }), ...main, ...bounds };
}

/** "Before 5pm" and "after Friday" leave the moment open; "after 5pm" may as well be 5pm. */
function qualified({ when, role, closing }: Phrase): When {
  const roles = [role, closing];
  if (roles.includes('except')) return excepting(when);
  if (when.delay ?? when.loose ?? when.offset) return when;
  const isOpen = roles.includes('before') || (roles.includes('after') && !when.clocks);
  return isOpen ? { problem: 'vague', ...when } : when;
}
