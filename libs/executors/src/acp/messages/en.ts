export const en = {
  changed:
    'Branch {branch}: {files, plural, one {# file} other {# files}} changed, +{added} −{removed}.',
  unchanged: 'Nothing was changed on the branch {branch}.',
  notCommitted: 'Its changes are in {tree}, and could not be committed: {why}',
  newSession:
    'The agent could not take its conversation up again, so it began another in the same tree.',
  saidNothing: 'The agent ended without a word.',
} as const;
