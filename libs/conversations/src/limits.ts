/** From one sender to one employee. */
export const MESSAGES_PER_MINUTE = 120;

/** What is stored of a message, or fetched from a platform. */
export const MAX_FILE_BYTES = 10_000_000;
export const MAX_FILES = 10;
export const MAX_BYTES_OF_FILES = 20_000_000;
