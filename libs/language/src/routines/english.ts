import { GAP, oneOf, regex } from '../requests/pattern.js';
import type { RoutineGrammar } from './grammar.js';

const OPENING = oneOf`
  please, pls, hey, hi, ok, okay, also, and, just, now, from now on, going forward,
  (?:can|could|would|will) you, i(?: want| need|'d like| would like) you to`;
const ENDING = oneOf`please, pls, thanks, thank you, for me, from now on`;

const NAME = '(?<name>.{1,200}?)';
const PERIODIC = oneOf`daily, weekly, monthly, nightly, morning, evening`;
const BRIEF = oneOf`brief(?:ing)?, digest, round-?up`;
const REPORT = oneOf`${BRIEF}, summary, report, update, rundown, recap, overview, status`;
const ROUTINES = oneOf`
  routines, briefs, briefings, digests, watches, cron jobs,
  (?:scheduled|recurring) (?:jobs|tasks|reports|briefs)`;
const ALL_ROUTINES = `(?:all )?(?:of )?(?:(?:my|your|our|the) )?(?:active |current )?${ROUTINES}`;
const SHOW = oneOf`list, show(?: me)?, what(?: are| is|'s)`;

/** Something that has to be looked up, where a reminder would have words to say back. */
const FINDING = oneOf`
  ${REPORT}, progress, updates, news, headlines, spend(?:ing)?, you(?:'ve| have)? spent, costs?, usage, tasks, commitments,
  reminders, issues, prs, pull requests, builds, commits, releases, what(?:'s| is| has)? (?:new|due),
  (?:changed|happened)`;
const TELL = oneOf`tell, let (?:me|us) know, notify, alert, ping, message`;
const NEWS = oneOf`new, changes?, changed, updates?, updated, fails?, failed, failures?, opens, opened`;
const WATCHING = oneOf`
  keep (?:an|a close) eye on, keep an eye out for, keep (?:track of|tabs on|watch on|watching),
  (?:start )?monitor(?:ing)?, start watching, subscribe(?: me)? to, keep (?:me|us) (?:posted|updated) on`;
const WORK = oneOf`
  fix, merge, close, deploy, delete, restart, rerun, reply, answer, assign, label, triage, revert`;

const GROUP = '(?:this|the|our) (?:group chat|group|channel|chat)';
const SAID = oneOf`said, discussed, messages, discussions?, conversations?, talk`;

export const englishRoutines: RoutineGrammar = {
  language: 'en',
  courtesy: {
    opening: regex`^(?:${OPENING}[ ,!]+){1,5}`,
    ending: regex`(?:[ ,.?]+${ENDING}){1,3}$`,
  },
  reminder:
    /\b(?:remind|reminder|alarm|timer|wake|chase|nudge|ping me)\b|^tell me (?:the|my) .*\b(?:is|are) due\b/,
  errand: regex`\b(?:and|then) ${WORK}\b|^(?:send|post)\b${GAP} to (?!me|us|this|the (?:group|channel))`,

  list: regex`^${oneOf`
    (?:${SHOW} )?${ALL_ROUTINES},
    (?:what|which) ${ROUTINES} (?:do (?:i|we|you) (?:have|run)|are (?:there|running|set up|active)),
    do (?:i|we|you) have any ${ROUTINES},
    what are you (?:watching|monitoring|keeping an eye on)`}(?: set up| running| right now)?$`,
  controls: [
    ['dry_run', regex`^(?:do an? )?(?:dry|test)[ -]?run (?:of |on )?${NAME}(?: now)?$`],
    ['dry_run', regex`^preview ${NAME}$`],
    [
      'history',
      regex`^(?:${SHOW} )?(?:the )?(?:run )?(?:history|(?:last|recent) runs) (?:of |for )?${NAME}$`,
    ],
    ['history', regex`^(?:${SHOW} )?${NAME}(?:'s)? (?:run )?history$`],
    ['history', regex`^(?:when )?did ${NAME} (?:last )?run(?: today)?$`],
    [
      'pause',
      regex`^(?:pause|suspend|disable|turn off|stop(?: sending(?: me)?)?) ${NAME}(?: for now)?$`,
    ],
    [
      'resume',
      regex`^(?:resume|unpause|restart|(?:re-?)?enable|turn (?:back )?on) ${NAME}(?: again| now)?$`,
    ],
    ['pause', /^stop (?<name>briefing) (?:me|us)$/],
    ['resume', regex`^turn ${NAME} back on$`],
    ['run', regex`^(?:run|re-?run|trigger) ${NAME}(?: again)?(?: (?:right )?now)?$`],
    ['run', regex`^(?:send|give) (?:me|us) ${NAME} (?:right )?now$`],
    [
      'move',
      regex`^(?:move|change|reschedule|shift|switch) (?:the time of )?${NAME} to (?<to>.+)$`,
    ],
    ['delete', regex`^(?:delete|remove|cancel|drop|get rid of) ${NAME}$`],
  ],
  stopWatching: regex`^${oneOf`
    (?:you can )?stop (?:watching|monitoring|keeping an eye on), unwatch, unsubscribe from`}(?: ${NAME})?$`,
  routineName: regex`^routine \S+$|^(?!an? )(?:[^ ,]+ ){0,3}${oneOf`
    routines?, watch, ${BRIEF}, ${PERIODIC} ${REPORT}`}(?: (?:on|for|about) \S+)?$`,
  aroundName: /^(?:the|my|our|your|that|this)\b|\broutines?\b|["'“”`]/,

  kindWords: { brief: regex`\b${oneOf`${BRIEF}, summary, report`}\b`, watch: /\bwatch\b/ },

  brief: regex`^${oneOf`
    (?:brief|update) (?:me|us)(?: on| about| with|$), (?:catch (?:me|us) up|fill (?:me|us) in),
    keep (?:me|us) (?:posted|updated), summari[sz]e, report (?:on|back|to me),
    (?:send|post|give|show|get|report|i(?: want|'d like| would like)(?! to))\b${GAP}\b${FINDING},
    (?:an? )?${BRIEF}(?: on| of|$),
    (?:set up|create|schedule) an? (?:\S+ ){0,2}(?:${BRIEF}|${PERIODIC} ${REPORT}),
    (?:tell (?:me|us)|let (?:me|us) know) (?!to |that |i |it's |not )${GAP}\b${FINDING}`}\b`,
  watch: regex`^${oneOf`
    ${WATCHING},
    (?:watch|track|follow)(?= \S+/\S+$| ${GAP}\b(?:${NEWS}|repo|repository|feed|issues|prs|pull requests|ci)\b)(?! http\S+$),
    watch(?= https?://github\.com/),
    ${TELL}(?: me| us)? (?:when(?:ever)?|if|about|of) ${GAP}\b${NEWS}`}\b`,
  check: /^(?:check|poll|read|look at)\b/,
  briefWording: regex`\b${oneOf`
    ${REPORT}, ${PERIODIC}, send, post, give, set up, create, schedule, catch, fill, keep, posted,
    (?:in|to) (?:this|the) (?:group|channel), updated, i, i'd, want, would, like, me, us, an?, the, my, your, short, quick, on, up, in, back,
    to, of, (?<!\b(?:of|on) )here, everything, things, all`}\b`,
  ownWording: regex`\b${oneOf`
    tell, let, know, show, get, summari[sz]e, list, about, with, for, and, or, at, by, so far, any,
    each, every, their, what(?:'s)?, which, how, where, much, many, is, are, was, were, ha(?:s|ve|d),
    do, did, you(?:'ve)?, we, i've, that, been, still, going, doing, stand, got, done, left, coming,
    open, current, running, active, ongoing, pending, outstanding, upcoming, overdue, unfinished,
    blocked, new, latest, total, progress, updates, changed, happened, team(?:'s)?, models?, tokens?,
    llm, (?:today|tomorrow|yesterday|day|week|month)(?:'s)?, last, next`}\b`,
  talk: regex`\b${oneOf`(?<!\b(?:in|to) )${GROUP}(?:'s)?, my groups, ${SAID} (?:in ${GROUP}|here)`}\b`,
  everyGroup: regex`\bmy groups\b`,
  talkWording: regex`\b${oneOf`
    summari[sz]e, ${SAID}, what(?:'s)?, was, has, been, we, for, (?:today|yesterday|day|week)(?:'s)?`}\b`,
};
