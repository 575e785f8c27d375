export const en = {
  andMore: '…and {count} more like that.',
  colleagueLeft: '{colleague} has left, so I have dropped this<detail>{what}</detail>',
  nothing: 'nothing',
  turnedDownBefore: '{change} (turned down before)',
  wouldChange:
    'It would have changed {changed} of the last {tested} decisions that turned on the policy.',
  paused:
    'Paused. My tasks and my own initiative wait until you say "resume". Reminders still go out.',
  resumed: 'Resumed.',
  policyChanged: 'Policy version {version} is in force.',
  appointed: 'The administrator has appointed you as my manager.',
  left: '{person} has left.{inherited, plural, =0 {} other { Their open items ({inherited}) are now yours.}}{ended, plural, =0 {} other { I have cancelled their private items ({ended}).}}',
  retired: 'The employee was retired.',
  retiredWith: 'I am being retired, so these are cancelled:',
  setAside:
    "Sorry, I couldn't handle that message, so I did nothing about it. Please say it another way.",
  modelFailed:
    "Sorry, I can't think that through right now, so I've done nothing about it. Reminders still work.",
  modelConfused:
    "Sorry, I couldn't work out what to do about that, so I've done nothing. Please say it another way.",
  restFailed: "Sorry, I couldn't deal with the rest of that, and have done nothing about it.",
  notStarted: "All right, I won't start: {what}",
  whomToAdd:
    'Whom do you mean? Say "add" and the code of their request, or their id, which "whoami" tells them.',
  unreadable: "Sorry, I can only read text, so I've done nothing about that. Please type it.",
  forwarded:
    'I take no orders from a forwarded message, so I have done nothing. Tell me in your own words what you want.',
  notPassedOn: "All right, I've passed nothing on.",
  notConfirmed: "All right, I won't do that.",
  moreAfterYes:
    "You wrote more after your yes, so I've done nothing and passed nothing on. If you still want it, ask again.",
  offerExpired:
    "I asked that over an hour ago, so I've done nothing. If you still want it, ask again.",
  throttled:
    'I read {limit} messages a minute from one person, and have not read your later ones. Please wait a minute and send them again.',
  colleagues: {
    whom: 'Whom do you mean? I have done nothing. Say it again with their name.',
    namesakes:
      'More than one person goes by that name: {people}. Ask again with a name that only one has.',
    byWhen: 'By when? I have asked nobody yet. Say it again with a time, such as "by 10".',
    onlyHere:
      'I post a digest where it is asked for, so I have asked nobody. Ask me again in the chat where you want it.',
    whichPull: 'Which pull request? Say it again with its link on GitHub.',
  },
  pleaseAllow: {
    offer: 'ask {manager} for it, in your name: "{words}"',
    work: 'Could you grant this routine, which makes changes? {what}',
    hosts: 'Could you add {hosts} to fromChat.allow? It is for this routine: {what}',
  },
  moreNews: '…and {count} more.',
  notTheLastChange:
    'That was not your last change, and I can undo only the last. I have changed nothing.',
  whichZone:
    'I can\'t tell the time zone of "{place}", so I have changed nothing. Name a large city near you, or a zone such as America/Chicago.',
  agenda: {
    heading: '{days}:',
    days: '{first} to {last}',
    nothingTimed: '{days}: no reminders or meetings ahead.',
    meeting: 'Meeting: {what}, {when}',
    allDay: 'All day, {days}: {what}',
    waiting: 'Waiting for you:',
    approval: 'Approval {code}, asked for by {from}: {what}',
    administrator: 'the administrator',
    question: 'A question about: {what}',
    work: 'Open work:',
    task: '{what} ({status})',
  },
  refused: {
    about: 'About {what}: {why}',
    mayAsk: 'Only {names}{more, plural, =0 {} other { or {more} more}} may.',
    nobodyMay: 'Nobody may at present, and only my manager can change that.',
    operations: 'You may ask for: {names}.',
    nothingElse: 'I did nothing else. If you wanted more, please ask again.',
  },
  label: 'one of your requests',
  intentions: {
    appointManager: 'appoint a manager',
    changePolicy: 'change the policy',
    showAgenda: 'show the agenda',
    pause: 'pause',
    resume: 'resume',
  },
  refusals: {
    'empty-promise':
      'I have no way to follow that through, so I will not promise it. I did nothing.',
    'unproven-claim': 'I have no finished work to show for that, so I cannot say that it is done.',
    'too-many-approvals':
      'Too many of your requests are waiting for approval, so I did not ask for more.',
    'policy-unreadable':
      'A fault kept me from checking that against my policy, so I did nothing. My manager can look up the cause.',
    'set-aside': 'A fault kept me from carrying that out, so I did nothing. Please ask again.',
    'rests-on-refused':
      'It went with something that I could not do, so I left it too. Ask again if you want it by itself.',
    'has-left': 'The person who asked has left, so I did nothing.',
    'needs-consent':
      'That would show your words to somebody else, so I passed nothing on. Tell me who is to get what.',
    'needs-confirmation':
      'That needs your confirmation, which I could not ask for, so I did not do it. Please ask again in your own words.',
    'stale-policy': 'My policy has changed since that was written, so I changed nothing.',
  },
} as const;
