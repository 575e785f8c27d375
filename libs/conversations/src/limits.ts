/** From one sender to one employee. */
export const MESSAGES_PER_MINUTE = 120;
