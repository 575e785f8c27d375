const WINDOW_MS = 60_000;

/** At most so many in any minute, for each key. */
export class RateLimit {
  private readonly recent = new Map<string, number[]>();
  private sweptAt = 0;

  constructor(private readonly perMinute: number) {}

  /** Counts one, or returns how many milliseconds it must wait. */
  take(key: string, now: number): number | undefined {
    this.forgetIdle(now);
    const times = (this.recent.get(key) ?? []).filter((time) => isRecent(time, now));
    const [oldest = now] = times;
    if (times.length >= this.perMinute) return oldest + WINDOW_MS - now;
    this.recent.set(key, [...times, now]);
    return undefined;
  }

  /** For one that was counted and then not taken after all. */
  giveBack(key: string): void {
    this.recent.get(key)?.pop();
  }

  private forgetIdle(now: number): void {
    if (isRecent(this.sweptAt, now)) return;
    this.sweptAt = now;
    for (const [key, times] of this.recent) {
      if (!times.some((time) => isRecent(time, now))) this.recent.delete(key);
    }
  }
}

function isRecent(time: number, now: number): boolean {
  return time <= now && now - time < WINDOW_MS;
}
