import { MAX_ANSWER_CHARACTERS, MAX_ASKED, MAX_OPEN_REMINDERS } from '../limits.js';

export const en = {
  greeting: "Hello, I'm {name}. Tell me what to remind you of, and when.",
  welcome: "You're welcome.",
  help: `I keep reminders. You can say:
- remind me at 3pm to call Sam
- remind me every weekday at 9 to check the queue
- chase me until I confirm
- list my reminders
- move it to 4pm, snooze, cancel that, or done`,
  beyondMe:
    'Without a model I can only set, list, move and cancel reminders. Try "remind me at 3pm to call Sam".',
  unread:
    'I didn\'t understand "{words}", so I have done nothing. Could you say it another way, or without that part?',
  cannotSkip:
    'I have changed nothing. I can skip whole days of one reminder: "skip the gym reminder on Friday".',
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
    cancelled: 'Cancelled<detail>{what}</detail>',
    tooLate: 'It was too late to stop the reminder that was already on its way.',
    due: "Reminder: {hasWhat, select, true {{what}} other {it's time.}}",
    chase: 'Still waiting for you to confirm<detail>{what}</detail>\nSay "done" when it is.',
  },
  relay: {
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
  },
  intentions: {
    createCommitment: 'set a reminder',
    followUp: 'follow it up',
    updateCommitment: 'change a reminder',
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
    'cannot-drop': 'Only its owner can call off a reminder, so I kept it.',
  },
} as const;
