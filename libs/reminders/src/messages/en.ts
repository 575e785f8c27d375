import { MAX_ANSWER_CHARACTERS, MAX_ASKED, MAX_OPEN_REMINDERS } from '../limits.js';

export const en = {
  greeting: "Hello, I'm {name}. Tell me what to remind you of, and when.",
  welcome: "You're welcome.",
  help: `I keep reminders. You can say:
- remind me at 3pm to call Sam
- remind me every weekday at 9 to check the queue
- chase me until I confirm
- list my reminders
- move it to 4pm, snooze, cancel that, or done
- skip tomorrow's, rename it to call Lee, or undo
- what's on my plate today?
- I'm in New York this week`,
  beyondMe:
    'Without a model I understand only plain requests, so I have done nothing. Try "remind me at 3pm to call Sam", or say "help".',
  unread:
    'I didn\'t understand "{words}", so I have done nothing. Could you say it another way, or without that part?',
  cannotSkip:
    'I have changed nothing. Name the day of a repeat to skip or move: "skip the gym reminder on Friday".',
  onlyYou: 'I can only remind you, not other people. I could remind you to tell them.',
  unknownColleague:
    "I don't know who that is, so I have set nothing for them. Use a colleague's name.",
  namesakes:
    'More than one person goes by that name: {people}. Ask again with a name that only one has.',
  remindOfWhat: 'Ask again with what I should remind them of, and when.',
  onlyTimes: "I can't watch for a place or a condition, only for a time.",
  tooMany: 'That is too much for one message. Send it again from "{words}".',
  cannotHold: 'Too many questions are open, so I have let these go. Ask me again: {subjects}.',

  notSet: "OK, I won't set that reminder.",
  leftAlone: "OK, I've changed nothing.",
  unchanged: "I've changed nothing.",
  stillOpen: 'OK, it stays open. Say "done" when it is, or "snooze" to hear of it again.',
  noReminders: 'You have no reminders.',
  noMatch: "I couldn't find a reminder like that.",
  nothingWaiting: 'No reminder is waiting for an answer.',
  trouble: {
    past: 'That time has already passed.',
    vague: 'I need a more exact time.',
    invalid: "That date or time doesn't exist.",
    conflict: 'That could mean more than one time.',
    whichDay: 'I still need to know which day.',
    whichDays: 'Is that for today, or every day?',
    unsupported: "I can't work out that kind of time.",
  },

  when: 'When should I remind you?',
  whenAbout: 'When should I remind you: "{description}"?',
  whenFor: 'When should I remind {names}: "{description}"?',
  moveTo: 'When should I move "{subject}" to?',
  verbs: {
    cancel: 'cancel',
    acknowledge: 'mark as done',
    chase: 'chase you about',
    snooze: 'snooze',
    move: 'move',
    shift: 'move',
    skip: 'skip',
    reword: 'reword',
  },
  which: 'Which one should I {verb}?',
  confirm: 'Is this the one to {verb}?',
  mentionMe: '(Mention @{name} in your answer.)',

  yourReminders: 'Your reminders:',
  matching: 'These match:',
  noneMatch: 'None match. All your reminders:',
  more: '…and {count} more.',
  notShown: 'There are {count} more than I can show.',
  alarm: 'Alarm',
  aChange: 'a change to a reminder',
  awaitsYou: 'waiting for you',
  chased: 'until you confirm',
  forColleague: 'for {name}',
  awaitsThem: 'waiting for their answer',
  chasedThem: 'until they confirm',
  line: '{subject}: {facts}',
  betweenFacts: ', ',

  callOut: '{name}: {text}',
  reminder: {
    made: "I'll remind you {when}<detail>{what}</detail>",
    repeating: '{rule}, starting {first}',
    following: 'Then {count, plural, one {} other {{earlier} and }}{last}.',
    moved: "Moved. I'll remind you {when}<detail>{what}</detail>",
    snoozed: "I'll remind you again {when}<detail>{what}</detail>",
    willChase: "Once it is due, I'll ask every {every} until it is confirmed.",
    done: 'Marked as done<detail>{what}</detail>',
    doneForNow: 'Done for this time<detail>{what}</detail>\nThe next one is {next}.',
    reworded: 'It now says: {what}{isPending, select, true {\nIt is still due {when}.} other {}}',
    cancelled: 'Cancelled<detail>{what}</detail>',
    dropped: 'Going by what you said, I have dropped this reminder<detail>{what}</detail>',
    skipped: 'Going by what you said, I have skipped this reminder once<detail>{what}</detail>',
    tooLate: 'It was too late to stop the reminder that was already on its way.',
    due: "Reminder: {hasWhat, select, true {{what}} other {it's time.}}",
    chase: 'Still waiting for you to confirm<detail>{what}</detail>\nSay "done" when it is.',
  },
  occurrence: {
    changed: '{change}<detail>{what}</detail>',
    skipped: 'Skipping the one {when}',
    skippedSeveral: 'Skipping those between the one {from} and {to}',
    moved: 'Moving only the one {from}, which now comes {to}',
    doneEarly: 'The one {when} is marked as done, and will not come<detail>{what}</detail>',
    restStays: 'The rest stay as they are. The next one is {next}.',
    noneLeft: 'There are no more after that, so the reminder has ended.',
    noneThen: '"{subject}" has nothing ahead at that time, so I have changed nothing.',
    severalThen:
      '"{subject}" comes more than once then, so I have changed nothing. Name its time too, as in "move the 9am one tomorrow to 10".',
    not: 'not {when}',
    also: 'also {when}',
  },
  group: {
    everyone: 'everyone',
    made: "I'll remind {group} {when}<detail>{what}</detail>",
    due: 'Reminder for everyone, from {from}: {what}',
    askThere: "I don't know which group you mean, so I have set nothing. Ask me in that group.",
    which:
      'Which group: {groups}? I have set nothing yet. Ask again with its name, as in "remind the {example} group at 3pm to…".',
  },
  undo: {
    restored: 'Undone. The reminder is back {when}<detail>{what}</detail>',
    openAgain: 'Undone. The reminder is open again<detail>{what}</detail>',
    reworded: 'Undone. The reminder has its old words again<detail>{what}</detail>',
    unset: 'Undone. I have cancelled the reminder that you set<detail>{what}</detail>',
    zone: 'Undone. Your time zone and your repeats are as they were.',
    hasGoneOut: 'It had already gone out, and I cannot take that back.',
    oneHasPassed: 'The one {when} has passed meanwhile.',
    timePassed:
      "I can't undo that, because it was due {when}, which has passed<detail>{what}</detail>",
    hasEnded: "I can't undo that, because the reminder has ended since<detail>{what}</detail>",
    changedSince:
      "I can't undo that, because the reminder was changed again since<detail>{what}</detail>",
    zoneChangedSince: "I can't undo that, because you have changed your time zone again since.",
    restStands: 'The rest of that message cannot be undone, and stands.',
  },
  zone: {
    present: 'Your time zone is {zone}, where it is {clock} now.',
    until:
      'Your time zone is {zone} until the end of {to}. It is {clock} there now. If you return sooner, say "I am back".',
    untilBack: 'Your time zone is {zone} until you say "I am back". It is {clock} there now.',
    between: 'Your time zone will be {zone} from {from} to the end of {to}.',
    from: 'Your time zone will be {zone} from {from}, until you say "I am back".',
    whatFollows: 'The times that you give me and your quiet hours go by your local clock.',
    repeatsFollow: 'These repeats keep their time of day on it:',
    othersStay: 'These come at the same moment as before:',
  },
  relay: {
    excepted: '{colleague} changed "{what}". {change}.',
    tookBack: '{colleague} has undone their last change to this reminder<detail>{what}</detail>',
    made: "I'll remind {colleague} {when}, and tell you what they say<detail>{what}</detail>",
    due: '{requester} asked me to remind you<detail>{what}</detail>',
    work: '{requester} asks you to do this: {what}',
    howToReply:
      'Say "done", or quote this message in your reply, and I\'ll pass your answer on to {reader}.',
    howToReport:
      'Quote this message in your reply, or write "done:" and the result. {reader} will read your answer.',
    andTheirGroup: '{requester} and the group where this was asked',
    stillWaiting: '{requester} is still waiting for your answer<detail>{what}</detail>',
    passedOn: "I'm passing that on to {requester}.",
    confirmed: '{colleague} has confirmed<detail>{what}</detail>',
    declined: '{colleague} asked not to be reminded<detail>{what}</detail>',
    putOff: '{colleague} asked to be reminded {when}<detail>{what}</detail>',
    answered: '{hasWhat, select, true {About "{what}", } other {}}{colleague} says: {words}',
    unanswered: 'I reminded {colleague}, and have had no answer<detail>{what}</detail>',
    undelivered: 'My reminder has not reached {colleague}<detail>{what}</detail>',
  },
  digest: {
    made: "I'm asking {names} in private. The digest comes here {when}, or once all have answered<detail>{what}</detail>",
    question: '{requester} asks for your answer by {when}<detail>{what}</detail>',
    nudge: '{requester} is still waiting for your answer, by {when}<detail>{what}</detail>',
    howToAnswer:
      'Quote this message in your reply, or begin it with "answer:". It goes into a digest for {reader}, word for word.',
    group: 'the group "{group}"',
    noted: 'Thank you. That goes into the digest for {reader}.',
    late: "The digest has gone out, so I'm passing that on to {reader} by itself.",
    heading: 'Digest: {what}',
    silent: 'No answer from {names}.',
    unreached: 'I could not reach {names}.',
    moved: 'Moved. The digest comes {when}<detail>{what}</detail>',
    cancelled: 'Cancelled. I will ask no further, and post no digest<detail>{what}</detail>',
  },
  condition: {
    onlyIf: "I'll check first, and do that only if {if}.",
    unlessAnswered: "If they have answered by then, I'll stay quiet.",
    title: '{what} if {if}',
    chaseTitle: 'A chase, if there is no answer<detail>{what}</detail>',
    holds: 'You asked me to remind you if {if}. As far as I can tell, that is so.',
    unchecked: 'You asked me to remind you if {if}. I could not check that.',
    notSent:
      'I could not check whether {if}, so I have not reminded {colleague}<detail>{what}</detail>',
    mayHaveAnswered:
      '{colleague} has written since, and I cannot tell whether that was the answer, so I have not chased them<detail>{what}</detail>',
  },
  promise: {
    made: "I'll get back to you {when}<detail>{what}</detail>",
    unkept: 'I was to get back to you {when}, and have nothing yet<detail>{what}</detail>',
  },
  labels: {
    reminder: 'the reminder "{what}"',
    followUp: 'my follow-up "{what}"',
  },
  approval: 'a reminder for {who} {when}: {what}',
  confirmation: {
    reminder: 'the reminder {what} ({due})',
    cancel: 'cancel {reminder}',
    acknowledge: 'mark as done {reminder}',
    chase: 'keep asking about {reminder}',
    move: 'move {reminder} to {when}',
    snooze: 'repeat {reminder} {when}',
    reword: 'change the words of {reminder} to {words}',
    except: 'change {reminder}. {change}',
    zone: 'change your time zone',
    undo: 'undo your last change',
    undone:
      '{act, select, set {cancel {what}} reword {put back the words {what}} zone {put back your time zone} other {put back {what} as it was}}',
  },
  intentions: {
    createCommitment: 'set a reminder',
    followUp: 'follow it up',
    updateCommitment: 'change a reminder',
    undo: 'undo the last change',
    setZone: 'change a time zone',
  },
  refusals: {
    'too-many-reminders': `I can keep ${MAX_OPEN_REMINDERS.toLocaleString('en')} open reminders for you, and that would be more, so I changed nothing. Cancel some first.`,
    'commitment-ended': 'That reminder has just ended, so I changed nothing. Please ask again.',
    'off-the-point': 'A reminder has to keep its own words, so I did not reword it.',
    'timer-superseded': 'That reminder is not due, so I did not send it.',
    'follow-up-too-soon': 'My own follow-up must be at least 10 minutes away, so I set none.',
    'follow-up-chain': 'I have followed that up as often as I may, so I set no further follow-up.',
    'no-repeating-follow-up':
      'My own follow-up cannot repeat, so I changed nothing. A reminder or a routine can.',
    'too-many-asked': `I can ask ${MAX_ASKED} people at once, so I asked nobody. Name fewer.`,
    'answer-too-long': `I can pass on ${MAX_ANSWER_CHARACTERS.toLocaleString('en')} characters in all, so I passed none of that on. Please send a shorter answer.`,
    'answer-in-words':
      'I need your answer in your own words, so I passed nothing on. Quote my question in your reply, or begin it with "answer:".',
    'digest-fixed':
      'I can only cancel a digest, or give it one new deadline before it goes out, so I changed nothing.',
    'does-not-repeat': 'That reminder does not repeat, so I changed nothing.',
    'nothing-due':
      'That repeat is not waiting for an answer, so I changed nothing. To leave out the one ahead, say "skip the next one".',
    'needs-new-approval':
      'That reminder was approved as it is, so I changed nothing. Cancel it, and ask for another.',
    'not-own-words':
      "A colleague's reminder takes only your own words, so I changed nothing. Tell me exactly what it should say.",
    'nobody-to-chase': "I can remind a whole group, but I can't chase one, so I did nothing.",
    'nothing-to-undo':
      'There is nothing to undo. I can undo only your last change here, once and within a day.',
    'cannot-undo':
      'I can undo only a change to reminders or to your time zone. Your last request was something else, so I changed nothing.',
    'same-zone': 'That is the time zone that I already use for you, so I changed nothing.',
    'too-many-trips':
      'I can keep ten trips for you, so I changed nothing. "Reset my time zone" clears them.',
    'cannot-drop': 'Only its owner can call off a reminder, so I kept it.',
  },
} as const;
