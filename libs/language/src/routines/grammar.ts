import type { Language } from '@onduty/i18n';
import type { ControlRequest } from './request.js';

/** One language's words for routines. Patterns run on folded text, without its courtesies. */
export interface RoutineGrammar {
  language: Language;
  courtesy: { opening: RegExp; ending: RegExp };
  /** Asks for a reminder, whatever else it says. */
  reminder: RegExp;
  /** Asks for work to be done, or for a message to somebody else. */
  errand: RegExp;

  /** A whole message. */
  list: RegExp;
  /** Whole messages, the first that matches. The group `name` is what they act on, and `to` a new time. */
  controls: [ControlRequest['kind'], RegExp][];
  /** A whole message too, whose `name` is a place. */
  stopWatching: RegExp;
  /** A name that can only be a routine's, or very likely is. */
  routineName: RegExp;
  /** The words around a name that are no part of it. */
  aroundName: RegExp;
  /** The word in a name that says what kind of routine it is. */
  kindWords: Record<'brief' | 'watch', RegExp>;

  /** Matches a request for a brief once its time is cut out. */
  brief: RegExp;
  /** Likewise, for a watch. */
  watch: RegExp;
  /** "Check it": a watch or a brief, but only with a repeat. */
  check: RegExp;
  /** The words of a request for a brief that are not its subject. */
  briefWording: RegExp;
  /** The words around "tasks" or "costs" that do not make them somebody else's, as "AWS" would. */
  ownWording: RegExp;
  /** Names a group's talk as the subject, and not the group as where to post. */
  talk: RegExp;
  /** Says that it is all of the speaker's groups. */
  everyGroup: RegExp;
  /** The other words of a request to sum that up. */
  talkWording: RegExp;
}
