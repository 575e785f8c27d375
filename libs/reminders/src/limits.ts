export const MAX_OPEN_REMINDERS = 1000;

/** With these two, a digest fits in one commit. */
export const MAX_ASKED = 50;
export const MAX_ANSWER_CHARACTERS = 4000;
