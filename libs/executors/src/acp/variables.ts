/** A hook may lie in the tree, as husky's do, where the agent could have changed it. */
export const NO_GIT_HOOKS = {
  GIT_CONFIG_COUNT: '2',
  GIT_CONFIG_KEY_0: 'core.hooksPath',
  GIT_CONFIG_VALUE_0: '/dev/null',
  GIT_CONFIG_KEY_1: 'core.fsmonitor',
  GIT_CONFIG_VALUE_1: 'false',
};

/** What a program needs to act as the worker's user, with their git settings. */
export function userVariables({ HOME, USER, XDG_CONFIG_HOME }: NodeJS.ProcessEnv) {
  return { HOME, USER, XDG_CONFIG_HOME, GIT_TERMINAL_PROMPT: '0', ...NO_GIT_HOOKS };
}
