import { withoutCourtesy } from '../requests/languages.js';
import type { Phrase } from '../requests/phrase.js';
import type { RoutineGrammar } from './grammar.js';
import { namesPlace, placesIn } from './places.js';
import type { CreateRequest, WishContext, WatchRequest } from './request.js';
import { timingOf } from './timing.js';

type About = CreateRequest['about'];

const OWN_SUBJECTS = [
  ['tasks', /\btasks?\b|任务|任務/],
  ['commitments', /\b(?:commitments|reminders|to-?dos|due)\b|待办|承诺|提醒|到期/],
  ['spend', /\b(?:spend|spent|spending|costs?|usage|budget)\b|花[费销了]|开销|费用|成本|用量|预算/],
] as const;
/** Beside a link or a repository, only these are the employee's. */
const MY_OWN = /\bmy (?:tasks|reminders|commitments|to-?dos)\b|我的(?:任务|待办|提醒)/;
const REPO_PARTS = [
  ['issues', /\b(?:issues?|bugs?)\b|问题|议题|工单/],
  ['pulls', /\b(?:prs?|pulls|pull requests?)\b|合并请求|拉取请求/],
  ['runs', /\b(?:ci|builds?|runs|workflows?|actions)\b|构建|流水线/],
  ['releases', /\b(?:releases?|versions?)\b|版本|发版/],
  ['commits', /\bcommits?\b|提交记录|新提交/],
] as const;

/** A request for a new brief or a new watch. */
export function readStanding(
  phrase: Phrase,
  grammar: RoutineGrammar,
  context: WishContext,
): CreateRequest | WatchRequest | undefined {
  const { spans, ...places } = placesIn(phrase);
  const timing = timingOf(phrase, spans, context);
  const schedule = timing?.recurrence;
  if (timing && !schedule && !timing.until) return undefined;

  const wish = withoutCourtesy(phrase.cut(timing?.spans ?? []), grammar);
  const subject = wish.cut(placesIn(wish).spans);
  if (subject.has(grammar.errand)) return undefined;
  const words = wish.text;
  const parts = mentioned(REPO_PARTS, subject);
  const hasPlace = namesPlace(places);
  const follows =
    hasPlace && (wish.has(grammar.watch) || (schedule !== undefined && wish.has(grammar.check)));

  if (follows && schedule?.kind !== 'calendar') {
    return {
      kind: 'watch',
      ...places,
      ...(schedule && { everyMs: schedule.everyMs }),
      ...(timing?.until && { until: timing.until }),
      parts,
      words,
    };
  }

  if (!schedule || subject.has(grammar.reminder)) return undefined;
  if (!follows && !wish.has(grammar.brief)) return undefined;
  const about = hasPlace ? aboutBesidePlace(subject) : aboutOf(subject, grammar);
  const onlyNews = follows && schedule.kind === 'calendar' && schedule.times.length > 1;
  return { kind: 'create', schedule, about, ...places, parts, words, onlyNews };
}

/** Any word that is left over says that it is about something else: "the AWS costs". */
function aboutOf(subject: Phrase, grammar: RoutineGrammar): About {
  const { briefWording, ownWording, talk, everyGroup, talkWording } = grammar;
  const hasOnly = (expected: RegExp[]) =>
    subject.cut(expected.flatMap((words) => subject.findAll(words))).isEmpty;
  if (subject.has(talk)) {
    if (!hasOnly([talk, talkWording, briefWording])) return 'other';
    return subject.has(everyGroup) ? 'my-groups' : 'this-group';
  }

  const own = mentioned(OWN_SUBJECTS, subject);
  const expected =
    own.length > 0
      ? [briefWording, ownWording, ...OWN_SUBJECTS.map(([, words]) => words)]
      : [briefWording];
  return hasOnly(expected) ? oneOrEverything(own) : 'other';
}

function aboutBesidePlace(subject: Phrase): About {
  return subject.has(MY_OWN) ? oneOrEverything(mentioned(OWN_SUBJECTS, subject)) : 'other';
}

function oneOrEverything([only, ...others]: About[]): About {
  return only && others.length === 0 ? only : 'everything';
}

function mentioned<Name>(table: readonly (readonly [Name, RegExp])[], phrase: Phrase): Name[] {
  return table.filter(([, words]) => phrase.has(words)).map(([name]) => name);
}
