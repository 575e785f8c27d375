import { anyOf, pattern } from '../patterns.js';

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

/** Without a subject, these begin an instruction or a description. */
const NOT_A_REPORT = anyOf(
  'set up the, complete (?:it|the|your), (?:closed|released) to (?!prod|stag)',
);

const ACTIVE = [
  pattern`^I did (?:it|that)$`,
  pattern`\b(?:I|we) ${ADVERBS}(?:have ${ADVERBS})?${WORKED}\b(?! ${FIGURE_OF_SPEECH}\b)`,
  pattern`\bI have ${ADVERBS}run (?:the|it|all|your)\b|\bI am ${ADVERBS}(?:done|finished)\b`,
  pattern`^(?!${NOT_A_REPORT})${ADVERBS}${WORKED}(?:$| (?:it|the|your|to|and|successfully)\b)`,
];
const PASSIVE = [
  pattern`\b(?:is|are) ${ADVERBS}${FINISHED}(?:$| (?:now|and|to|successfully)\b)`,
  pattern`\b(?:has|have) ${ADVERBS}(?:been ${ADVERBS}${WORKED}|(?:finished|completed)$)\b`,
  pattern`\b(?:was|were) successfully ${WORKED}\b|\b${WORKED} successfully$`,
  pattern`^(?:the )?(?:deploy(?:ment)?|release|migration|rollback|task) (?:${FINISHED}|succeeded)$`,
];

/** Meetings, roads and films are finished, closed and released too, and not by the speaker. */
const HAPPENS_ANYWHERE = pattern`\b${anyOf(`done, completed?, finished, released, published, closed,
  cancell?ed, resolved, fixed, updated, restored, granted`)}\b`;
const WORK_THING = anyOf(`it, that, this, everything, all, both, work, task, job, deploy(?:ment)?,
  release, migration, rollback, backup, build, upgrade, update, install(?:ation)?, setup, cleanup,
  restart, import, export, test, bug, issue, problem, error, leak, outage, incident, ticket, fix, patch,
  change, PR, request, branch, code, script, config(?:uration)?, setting, server, service, database, app,
  site, page, file, doc(?:ument)?, report, analysis, account, access, order, booking, version, v\\d[\\d.]*`);
const WHICH_ONE = anyOf('#?\\d+, (?:of|for|on|in|to) .{1,60}');
const OF_WORK = [
  pattern`\b(?:${WORK_THING}(?:e?s)?|your \w+)(?: ${WHICH_ONE})? (?:is|are|has|have)\b`,
  pattern`^(?:the )?${WORK_THING} \w+$`,
  /\bsuccessfully\b/i,
];

const UNREAL = pattern`\b${anyOf(`if, once, when, whenever, after, until, unless, before, whether,
  as soon as, make sure, ensure, check that, not, cannot, never, nothing, none, no, assuming`)}\b`;
const SOMEONE_ELSE = /\bby (?!me\b)|\w's |^(?:he|she|they|you|his|her|their)\b/i;
const INFERRED = pattern`\b${anyOf(`means, shows that, suggests, indicates, looks like, seems, maybe,
  perhaps, probably`)}\b`;
const IN_THIS_REPLY = /\b(?:below|above)\b/i;

export function claimsInEnglish(clause: string): boolean {
  if (IN_THIS_REPLY.test(clause)) return false;
  // "I deployed it after the tests" is a claim, and "after I have deployed it" is not.
  const unreal = clause.search(UNREAL);
  const asserts = (form: RegExp) => {
    const at = clause.search(form);
    return at >= 0 && (unreal < 0 || at < unreal);
  };
  if (ACTIVE.some(asserts)) return true;
  if (SOMEONE_ELSE.test(clause) || INFERRED.test(clause)) return false;
  const isOfTheWorld = HAPPENS_ANYWHERE.test(clause) && !OF_WORK.some((form) => form.test(clause));
  return PASSIVE.some(asserts) && !isOfTheWorld;
}
