export const en = {
  sending: "I'm sending that to {to}.",
  askedBy: '{requester} asked me to send this:\n{message}',
  inDoubt:
    'I cannot tell whether my message to {to} arrived ({reason}){isQuoted, select, true {: "{what}"} other {}}. You can resend or dismiss it in the console.',
  dead: 'My message to {to} could not be delivered ({reason}){isQuoted, select, true {: "{what}"} other {}}. You can resend or dismiss it in the console.',
  passOn: 'Shall I pass that on to {readers}? "{words}"',
  wholeTeam: 'the whole team',
  yesOrNo: 'Say "yes" or "no". Without a yes, I pass nothing on.',
  confirm: 'I have not done this yet. Shall I?',
  readBy: 'It goes to {readers}.',
  confirmHere: 'Say "yes" or "no" within an hour.',
  confirmInGroup:
    'Only {name} can answer, with "@{employee} yes" or "@{employee} no" within an hour.',
  cut: '(The rest is too long for this chat. The console has all of it.)',
  fileNotSent: 'I cannot send the file {name} here. It is with its task in the console.',
  late: '(Sorry, this is late. It was due {due}.)',
  repeat: '(You may have had this already.)',
  label: 'the message to {to}',
  approval: 'a message to {to}: {text}',
  intentions: {
    cancelNotification: 'call off a notification',
    notify: 'send a notification',
    sendMessage: 'write a message',
    resend: 'resend a message',
    dismiss: 'dismiss a message',
  },
  refusals: {
    'unknown-destination': 'I have no way to write to them, so I did nothing.',
    'unknown-message': 'No such message is waiting or was given up, so I changed nothing.',
    'on-its-way': 'That message is on its way or was withdrawn, so I changed nothing.',
    'outbox-full': 'Too many messages are waiting to go out, so I did not add another.',
  },
} as const;
