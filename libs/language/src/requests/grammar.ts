import type { Language } from '@onduty/i18n';
import { regex } from './pattern.js';
import type { Remark } from './request.js';

export type Verb = 'cancel' | 'acknowledge' | 'move' | 'snooze';
export type Act = Remark | Verb | 'create' | 'list' | 'report' | 'fragment';

/** A shape of sentence, and what it asks for. */
export interface Frame {
  act: Act;
  /** A sentence that fits this frame and no earlier one. */
  example: string;
  shape: RegExp;
  /**
   * A `loose` shape names no reminder, so it may be about something else. A `timed` one is a
   * request only with a time in it, and describes the words around that time.
   */
  fit?: 'loose' | 'timed';
}

export function frame(act: Act, example: string, fit?: Frame['fit']) {
  return (source: TemplateStringsArray, ...parts: string[]): Frame => ({
    act,
    example,
    fit,
    shape: regex(source, ...parts),
  });
}

/** All that is particular to one language. Every pattern runs on folded text. */
export interface Grammar {
  language: Language;
  /** Joins the two halves of a description that the request stood between. */
  comma: string;
  /** Whole messages that ask for nothing by themselves. */
  remarks: [Remark, RegExp][];
  /** Tried in order on a clause without its courtesies. The first that fits wins. */
  frames: Frame[];
  courtesy: { opening: RegExp; ending: RegExp };
  /** "Actually": turns a bare time into a move. */
  correction: RegExp;
  /** The half of a correction that is turned down: "not 3," in "not 3, 4pm". */
  rejected: RegExp;
  /** "Also": turns a time into one more reminder. */
  addition: RegExp;
  /** What may stand around a time given as an answer. */
  answerPadding: RegExp;

  create: {
    /** The words that ask for the reminder. The description lies around them. */
    request: RegExp;
    /** A request to a person ("remind me"), as opposed to one for an alarm. */
    personal: RegExp;
    /** Dropped from the ends of what comes before the request, and of what follows it. */
    before: { opening: RegExp; ending: RegExp };
    after: { opening: RegExp; ending: RegExp };
    /** How a description opens when it stands alone: "to call Sam". */
    purpose: RegExp;
    /** A description that only points at something else. */
    pronoun: RegExp;
    again: RegExp;
    /** "Remind me ten minutes before". Captures the length. */
    ahead: RegExp;
    /** A time that only puts the thing off. */
    later: RegExp;
    condition: RegExp;
    /** Ends in a verb that the time after it completes: "that the meeting is". */
    statement?: RegExp;
  };

  /** Accounts for the words around a request. Each pattern runs on one part of its sentence. */
  whole: {
    /** Before a colon, it introduces the speaker's own request: "two things". */
    label: RegExp;
    /** Before a comma, it may be the name of whoever is asked. */
    name: RegExp;
    /** What follows is only quoted or mentioned: "she said", "translate". */
    reporting: RegExp;
    /** Before a request, it makes it a question, a denial or somebody else's doing. */
    notAsking: RegExp;
    condition: RegExp;
    /** Ends what led up to the request: "please", "so". */
    turnsToRequest: RegExp;
    /** The request is a thing ("alarm"), which needs a verb that sets it or else must stand alone. */
    noun: RegExp;
    alsoVerb: RegExp;
    setsOne: RegExp;
    namesOne: RegExp;
    /** Straight after the request, it says how or when to remind, and not of what. */
    modifier: RegExp;
    /** "Remind me what happened on Friday". */
    asksToRecall: RegExp;
    /** After the request, it makes that the subject of the sentence. */
    aboutTheRequest: RegExp;
    /** Ends the text in a word that belonged with the time: "to call Sam but". */
    dangling: RegExp;
    /** With a question mark, it is still a request. */
    asksPolitely: RegExp;
    /** A later clause that takes the request back, or adds to it. */
    secondThought: RegExp;
  };

  /** Tells a second reminder from more words of the first. */
  siblings: {
    statement: RegExp;
    /** Opens as a thing to do. */
    errand: RegExp;
    /** A time by or for which something is done. */
    deadline: RegExp;
    /** Counts from the first reminder. */
    later: RegExp;
  };

  /** Tells what is surely about reminders from what a model had better read. */
  plain: {
    noun: RegExp;
    /** Asks for a reminder even without a time, and only with one. */
    create: RegExp;
    timedCreate: RegExp;
    /** A question, a condition or other work, in the words of a request for a reminder. */
    notCreate: RegExp[];
    /** Without a time, it asks to be told something now: "remind me of the password". */
    recalls: RegExp;
    /** Asks for the list without naming reminders. */
    list: RegExp;
    notList: RegExp;
    /** A question, or a request for work. */
    asking: RegExp;
    /** Opens a new subject: "by the way". */
    turning: RegExp;
  };

  /** Reminding a colleague. */
  relay: {
    /** Stands straight before the names. */
    verb: RegExp;
    /** All that may come before the verb, apart from a time and courtesies. */
    lead: RegExp;
    /** Stands between two names. */
    and: RegExp;
    /** How the words after the last name may open. */
    afterNames: RegExp;
    insistence: RegExp;
    /** "Until he confirms". Captures who, which is `they` or a name. */
    until: RegExp;
    they: RegExp;
    /** The verb that leads up to it: "and chase him". */
    chaseThem: RegExp;
    /** The same requests, as a person makes them for themselves. */
    remindMe: string;
    untilIConfirm: string;
    /** "At once": anywhere, opening the message, and closing it. */
    now: RegExp;
    nowFirst: RegExp;
    nowLast: RegExp;
    /** Opens the words after the verb, and means a whole group. */
    everyone: RegExp;
    /** A group by one of its `names`, as it stands after the verb or before it. */
    group: (names: string) => RegExp;
    /** "In the group", before the verb. */
    here: RegExp;
  };

  chase: {
    /** Either of these asks to be chased: "until I confirm", "keep nagging me". */
    until: RegExp;
    insistence: RegExp;
    /** The verb that goes with them, which is no part of the description. */
    request: RegExp;
    pace: RegExp;
  };

  change: {
    verbs: Record<Verb, RegExp>;
    /** "Stop nagging", as opposed to "delete". */
    silence: RegExp;
    skip: RegExp;
    /** "Just this once". It may capture a `day`, or that the `next` one is meant. */
    once: RegExp;
    /** Ends a day that names one occurrence: "tomorrow's". */
    possessive: RegExp;
    /** Each captures a reminder's `name` and its new `words`. */
    rewordings: RegExp[];
    /** The same, but only if the words hold no time: "change it to call Bob". */
    looseRewording: RegExp;
    /** What stands between a reminder and its new time, or the amount to move it by. */
    destination: RegExp;
    amount: RegExp;
    earlier: RegExp;
    later: RegExp;
    /** The words of direction, which are part of neither the reminder nor the time. */
    direction: RegExp;
  };

  reference: {
    /** Marks a phrase as the name of a reminder: "the Sam one". */
    naming: RegExp;
    all: RegExp;
    those: RegExp;
    soonest: RegExp;
    /** Captures what is left out of "all". */
    except: RegExp;
    /** Captures what is left alone beside a named reminder: "but keep the email". */
    spared: RegExp;
    /** "The other one". */
    other: RegExp;
    /** Marks a clause of its own as what is left out: "but keep the gym one". */
    kept: RegExp;
    /** Opens an answer that rules a reminder out: "not the first one". */
    negation: RegExp;
    /** The places in a list that the whole of a phrase names. */
    positions: (folded: string) => number[];
    /** Each captures the topic of a request for a list. */
    listTopics: RegExp[];
  };
}
