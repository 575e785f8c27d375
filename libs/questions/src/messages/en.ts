export const en = {
  label: 'Question {code}',
  heading: '{label}, from your program "{from}":',
  closing: 'Reply, or write "answer {code}" and your words. It expires {expires}.',
  permission: 'permission for your program "{from}"',
  answered: "I've passed that on as your answer to {code}.",
  rejected: "I've told the program that you won't answer {code}.",
  stillWaiting: 'Still waiting: {codes}.',
  which: "I can't tell what that answers, so I have passed nothing on. These are waiting:",
  listed: '- {code}, from "{from}": {text}',
  howToName:
    'Reply to the one that you mean, or write "answer", its code and your words. "reject" and its code dismisses one.',
  approvalsWaiting: 'For an approval ({codes}), write "approve" or "reject" and its code.',
  intentions: {
    ask: "put a program's question to its person",
    answer: "answer a program's question",
    close: "close a program's question",
    permit: 'let a program go ahead',
  },
  refusals: {
    'unknown-question': 'I have no such question of yours, so I passed nothing on.',
    'question-ended': 'That question is no longer waiting for an answer, so I passed nothing on.',
    'too-many-questions': 'Too many questions are waiting already, so I did not add another.',
  },
} as const;
