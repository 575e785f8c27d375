import { asksToKeepBack } from '../remarks/telling.js';
import { withoutCourtesy } from '../requests/languages.js';
import { takeNames } from '../requests/names.js';
import { normalize, Phrase } from '../requests/phrase.js';
import { chineseColleagues } from './chinese.js';
import { takeDeadline } from './deadline.js';
import { englishColleagues } from './english.js';
import type { ColleagueGrammar } from './grammar.js';
import type { ColleagueContext, ColleagueRequest, ColleagueWish, Named } from './request.js';

/** Anything longer may have been pasted. */
const MAX_LENGTH = 500;
const TELLING_WORD =
  /\b(?:tell|let|collect|gather|ask|if|merge[sd]?)\b|告[诉知]|转告|通知|[说讲收问催合]|征集|如果|要是|假如|没有?[回答]/;
const HAN = /\p{Script=Han}/u;
const IN_QUOTES = /^["“「]([^"“”「」]+)["”」][.。]?$/;

interface Reading {
  grammar: ColleagueGrammar;
  context: ColleagueContext;
}

/**
 * A message for a colleague, a collection of answers, or a follow-up with a condition, if that is
 * all that a message asks. It sees every message, so it looks for a telling word first.
 */
export function readColleagueRequest(
  text: string,
  context: ColleagueContext,
): ColleagueRequest | undefined {
  if (text.length > MAX_LENGTH || !TELLING_WORD.test(normalize(text))) return undefined;
  const message = Phrase.of(text.trim());
  const grammars = message.has(HAN) ? [chineseColleagues, englishColleagues] : [englishColleagues];
  for (const grammar of grammars) {
    const reading = { grammar, context };
    const { base } = grammar;
    const phrase = withoutCourtesy(message, base);
    const wish =
      readMerge(phrase, reading) ??
      readChase(phrase, reading) ??
      readRemindIf(phrase, reading) ??
      // Its end is part of the words.
      readTell(message.slice(message.find(base.courtesy.opening)?.end ?? 0), reading) ??
      readCollect(phrase, reading);
    if (wish) return { ...wish, language: base.language };
  }
  return undefined;
}

/** The named groups of each form that the phrase has, as they were typed. */
function groupsIn(phrase: Phrase, forms: RegExp[]): Partial<Record<string, Phrase>>[] {
  return forms
    .filter((form) => phrase.has(form))
    .map((form) => {
      const spans: Record<string, [number, number] | undefined> =
        new RegExp(form, 'ds').exec(phrase.folded)?.indices?.groups ?? {};
      return Object.fromEntries(
        Object.entries(spans).map(([name, span]) => [name, span && phrase.slice(...span).trim()]),
      );
    });
}

function takePeople(phrase: Phrase, { grammar, context }: Reading) {
  const named = takeNames(phrase, context.colleagues(), grammar.base);
  const pronoun = phrase.find(grammar.pronoun);
  return named ?? (pronoun && { people: [], rest: phrase.slice(pronoun.end) });
}

function onlyPeople(phrase: Phrase, reading: Reading): Named | undefined {
  const taken = takePeople(phrase, reading);
  return taken?.rest.trim().isEmpty ? taken.people : undefined;
}

function readTell(phrase: Phrase, reading: Reading): ColleagueWish | undefined {
  const { tell, thanks, clauseBreak } = reading.grammar;
  for (const [verb, link] of tell) {
    const opening = phrase.find(verb);
    const taken = opening && takePeople(phrase.slice(opening.end), reading);
    const between = taken?.rest.find(link);
    if (!taken || !between) continue;

    const rest = taken.rest.slice(between.end);
    const afterColon = rest.has(/^:/) ? rest.text.slice(1).trim() : undefined;
    const exact = IN_QUOTES.exec(afterColon ?? rest.text)?.[1] ?? afterColon;
    const loose = rest.dropEnding(thanks);
    const words = exact ?? loose.text;
    if (words === '') return undefined;
    const isCertain = !asksToKeepBack(words) && (exact !== undefined || !loose.has(clauseBreak));
    return { kind: 'tell', who: taken.people, words, isCertain };
  }
  return undefined;
}

function readCollect(phrase: Phrase, reading: Reading): ColleagueWish | undefined {
  const { collect, base, possessive, everybody, report, clauseBreak } = reading.grammar;
  if (!phrase.has(/\b(?:collect|gather|ask)\b|[收问]|征集/)) return undefined;
  const timed = takeDeadline(phrase, reading.context);
  if (!timed) return undefined;

  for (const groups of groupsIn(withoutCourtesy(timed.rest, base), collect)) {
    const { who: names, subject, digest, me, group } = groups;
    if (!names || !subject || subject.has(clauseBreak)) continue;
    const bare = names.cut(names.findAll(possessive));
    const isAll = bare.has(everybody);
    const who = isAll ? [] : onlyPeople(bare, reading);
    if (!who || (!isAll && who.length === 0) || !(digest ?? subject.has(report))) continue;
    const to = me ? 'me' : group && 'group';
    return { kind: 'collect', who, subject: subject.text, deadline: timed.deadline, to };
  }
  return undefined;
}

function readChase(phrase: Phrase, reading: Reading): ColleagueWish | undefined {
  for (const { who: names, when, subject } of groupsIn(phrase, reading.grammar.chase)) {
    const timed = names && takeDeadline(when ?? names, reading.context);
    if (!names || !timed?.deadline || timed.deadline.recurrence) continue;
    if ((when && !timed.rest.isEmpty) || subject?.has(reading.grammar.clauseBreak)) continue;
    const who = onlyPeople(when ? names : timed.rest.drop(/^到|[到在]$/), reading);
    if (who) return { kind: 'chase', who, subject: subject?.text, deadline: timed.deadline };
  }
  return undefined;
}

function readRemindIf(phrase: Phrase, { grammar, context }: Reading): ColleagueWish | undefined {
  for (const { when, condition } of groupsIn(phrase, grammar.remindIf)) {
    const timed = when && takeDeadline(when, context);
    if (!timed?.deadline || !timed.rest.isEmpty || !condition) continue;
    if (condition.has(grammar.clauseBreak)) continue;
    return { kind: 'remind-if', condition: condition.text, deadline: timed.deadline };
  }
  return undefined;
}

function readMerge(phrase: Phrase, { grammar }: Reading): ColleagueWish | undefined {
  const [groups] = groupsIn(phrase, grammar.awaitMerge);
  const links = [groups?.link, groups?.before, groups?.after].filter((link) => link !== undefined);
  return groups && links.length <= 1 ? { kind: 'await-merge', link: links[0]?.text } : undefined;
}
