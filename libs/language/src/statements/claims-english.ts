import { anyOf, bearsOn, everywhere, pattern } from '@onduty/text';
import type { Deed } from './deed.js';

/** These say that work is over even as a state: "it is deployed", unlike "it is closed". */
const FINISHED = anyOf(`done, completed?, finished, deployed, redeployed, fixed, merged, released,
  shipped, resolved, rolled back, taken care of`);
const WORKED =
  anyOf(`${FINISHED}, deleted, removed, restarted, rebooted, reverted, pushed, published,
  installed, upgraded, updated, migrated, created, configured, patched, restored, rotated, revoked,
  granted, scaled, cleaned up, cleared, backed up, set up, sent, emailed, submitted, filed, uploaded,
  booked, ordered, paid, refunded, cancell?ed, closed, disabled, enabled, applied, executed, ran,
  (?:re)?built, rolled (?:it|that) back, took care of`);

const ADVERB = anyOf(
  'just, already, now, also, all, successfully, finally, fully, (?:gone|went) ahead and',
);
const ADVERBS = `(?:${ADVERB} ){0,3}`;
const FIGURE_OF_SPEECH = anyOf(
  'into, out of, some, my (?:best|mind), nothing, no, none, you wrong, the (?:numbers|math)',
);
const HAVE_WORKED = String.raw`${ADVERBS}(?:have ${ADVERBS})?(${WORKED})\b(?! ${FIGURE_OF_SPEECH}\b)`;

/** Without a subject, these begin an instruction or a description. */
const NOT_A_REPORT = anyOf(
  'set up the, complete (?:it|the|your), (?:closed|released) to (?!prod|stag)',
);

const FORMS: [Deed['doer'], RegExp][] = [
  ['speaker', pattern`\bI ${HAVE_WORKED}`],
  ['speaker', pattern`^I (did) (?:it|that)$`],
  ['speaker', pattern`\bI have ${ADVERBS}(run) (?:the|it|all|your)\b`],
  ['speaker', pattern`\bI am ${ADVERBS}(done|finished)\b`],
  ['implied', pattern`\bwe ${HAVE_WORKED}`],
  [
    'implied',
    pattern`^(?!${NOT_A_REPORT})${ADVERBS}(${WORKED})(?:$| (?:it|the|your|to|and|successfully|v?\d+\.\d+)\b)`,
  ],
  ['unnamed', pattern`\b(?:is|are) ${ADVERBS}(${FINISHED})(?:$| (?:now|and|to|successfully)\b)`],
  ['unnamed', pattern`\b(?:has|have) ${ADVERBS}been ${ADVERBS}(${WORKED})\b`],
  ['unnamed', pattern`\b(?:was|were) successfully (${WORKED})\b`],
  [
    'unnamed',
    pattern`\b(deploy|release|upgrade|migrat)(?:ment|ion)? (?:is |has )?(?:${FINISHED}|succeeded)$`,
  ],
];
const ANY_DEED = everywhere(pattern`\b${WORKED}\b`);

const IMPERATIVE = everywhere(
  pattern`(?<=^|^@\S{1,40} |\b${anyOf('please, (?:can|could|would|will) you, you to, and, then, now')} )\w+`,
);

const UNREAL = pattern`\b${anyOf(`if, once, when, whenever, after, until, unless, before, whether,
  as soon as, make sure, ensure, check that, not, cannot, never, nothing, none, no, assuming`)}\b`;
const SOMEONE_ELSE = /\bby (?!me\b)/i;
const IN_THIS_REPLY = /\b(?:below|above)\b/i;

/** Those whose stem is not in their past form. */
const IRREGULAR = new Map(
  Object.entries({ sent: 'send', paid: 'pay', ran: 'run', built: 'build', rebuilt: 'rebuild' }),
);

function verbOf(past: string): string {
  const [word = ''] = past.toLowerCase().split(' ');
  return IRREGULAR.get(word) ?? word;
}

/** "I deployed it after the tests" says that it happened, and "after I have deployed it" does not. */
function isReal(clause: string, at: number): boolean {
  const unreal = clause.search(UNREAL);
  return unreal < 0 || at < unreal;
}

export function deedsInEnglish(clause: string): Deed[] {
  if (IN_THIS_REPLY.test(clause)) return [];
  return FORMS.flatMap(([doer, form]) => {
    const found = form.exec(clause);
    if (!found || !isReal(clause, found.index)) return [];
    if (doer !== 'speaker' && SOMEONE_ELSE.test(clause)) return [];
    return { doer, verb: verbOf(found[1] ?? '') };
  });
}

/** The verbs of whatever a clause gives as done, by anybody and in any wording. */
export function verbsDoneInEnglish(clause: string): string[] {
  return [...clause.matchAll(ANY_DEED)]
    .filter(({ index }) => isReal(clause, index))
    .map(([past]) => verbOf(past));
}

/** "Restart it" and "could you restart it" ask for it. "How did the restart go" does not. */
export function asksInEnglish(clause: string, verb: string): boolean {
  return (clause.match(IMPERATIVE) ?? []).some((word) => bearsOn(word, verb));
}
