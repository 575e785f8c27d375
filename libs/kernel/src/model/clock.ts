import { localTime } from '@onduty/time';

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** An instant as a model is shown it. */
export function clockOf(instant: number, zone: string): string {
  const { date, minuteOfDay } = localTime(instant, zone);
  const weekday = WEEKDAYS[new Date(date).getUTCDay()] ?? '';
  return `${weekday} ${date} ${hourAndMinute(minuteOfDay)}`;
}

export function hourAndMinute(minuteOfDay: number): string {
  return new Date(minuteOfDay * 60_000).toISOString().slice(11, 16);
}
