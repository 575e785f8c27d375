export const en = {
  refusals: {
    'not-the-owner': "That is somebody else's, so I changed nothing.",
    'not-permitted': 'My policy does not let you ask me for that, so I did nothing.',
    'needs-a-person': 'I do that only when a person asks for it, so I did nothing.',
    'not-a-command':
      'I do that only on your own command, in a message by itself, so I did nothing.',
    unattended: 'I do that only when somebody asks me directly, so I did nothing.',
    'changed-twice':
      'That would change one thing twice at once, so I changed nothing. Please ask for one change at a time.',
    'no-change': 'That is how it is already, so I changed nothing.',
  },
} as const;
