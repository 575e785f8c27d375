/** Something that the user can put right. Each line of the message is one problem. */
export class ConfigError extends Error {
  override name = 'ConfigError';
}
