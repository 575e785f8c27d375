export const MAX_OPEN_REMINDERS = 1000;
