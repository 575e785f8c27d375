import type { EmployeeState, LogEvent, Received } from '@onduty/kernel';
import { isStranger } from '@onduty/people';

/** For all of an employee's strangers together, since each can take any number of names. */
const MB_A_DAY = 100;
const MB_A_MONTH = 1000;

/** The bytes that are stored for people who are not members. */
export interface StrangersFiles {
  /** In UTC. */
  day: string;
  onThatDay: number;
  inThatMonth: number;
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    strangersFiles: StrangersFiles;
  }
}

export function emptyStrangersFiles(): StrangersFiles {
  return { day: '', onThatDay: 0, inThatMonth: 0 };
}

export function isFromStranger({ config }: EmployeeState, { origin }: Received): boolean {
  return origin.kind !== 'person' || !config || isStranger(config, origin.person);
}

export function foldAttachments(state: EmployeeState, event: LogEvent): void {
  if (event.type !== 'message.received') return;
  const stored = event.data.attachments?.filter(({ blob }) => blob !== undefined) ?? [];
  if (stored.length === 0 || !isFromStranger(state, event)) return;
  const bytes = stored.reduce((sum, { size = 0 }) => sum + size, 0);
  state.strangersFiles = withBytes(state.strangersFiles, bytes, event.at);
}

/** The limit that so many more bytes would pass, in words. */
export function strangersLimitPassed(
  state: EmployeeState,
  bytes: number,
  at: string,
): string | undefined {
  const { inThatMonth, onThatDay } = withBytes(state.strangersFiles, bytes, at);
  if (inThatMonth > MB_A_MONTH * 1e6) return `${MB_A_MONTH} MB a month`;
  return onThatDay > MB_A_DAY * 1e6 ? `${MB_A_DAY} MB a day` : undefined;
}

function withBytes(before: StrangersFiles, bytes: number, at: string): StrangersFiles {
  const day = at.slice(0, 10);
  const isSameMonth = before.day.startsWith(at.slice(0, 7));
  return {
    day,
    onThatDay: (day === before.day ? before.onThatDay : 0) + bytes,
    inThatMonth: (isSameMonth ? before.inThatMonth : 0) + bytes,
  };
}
