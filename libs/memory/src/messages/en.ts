export const en = {
  saved: "I'll remember this, as {code}<detail>{what}</detail>",
  retired: 'Forgotten<detail>{what}</detail>',
  noMemories: "I haven't remembered anything from you.",
  memories: 'What I remember from you ("forget CODE", or "correct CODE: the right words"):',
  earlier: '…and {count} earlier ones, which the API lists.',
  label: 'my memory',
  approval: {
    remember: 'remembering {text}',
    forget: 'forgetting {text}',
  },
  intentions: {
    forget: 'forget something',
    remember: 'remember something',
  },
  refusals: {
    'memory-full': 'That is too long to remember, or my memory is full, so I changed nothing.',
    'unknown-memory': 'I have no such memory, so I changed nothing.',
  },
} as const;
