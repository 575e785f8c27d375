import type { Grammar } from '../requests/grammar.js';

/** One language's words for dealings with colleagues. Patterns run on folded text. */
export interface ColleagueGrammar {
  /** For courtesies and lists of names. */
  base: Grammar;
  /** "Him" or "her", at the start. */
  pronoun: RegExp;
  everybody: RegExp;
  /** Cut out of a list of names. */
  possessive: RegExp;
  /** After this, words may be a second request. */
  clauseBreak: RegExp;

  /** The verb before the names, and what must stand between those and the words. */
  tell: [verb: RegExp, link: RegExp][];
  thanks: RegExp;

  /** The rest are whole messages, with named groups. These have their time cut out. */
  collect: RegExp[];
  /** What is collected as words even when no digest is mentioned. A parcel is not. */
  report: RegExp;
  /** Without a group `when`, the time stands in `who`. */
  chase: RegExp[];
  remindIf: RegExp[];
  awaitMerge: RegExp[];
}
