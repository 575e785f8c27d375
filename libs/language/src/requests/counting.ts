export function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
}

export function firstFew(count: number): number[] {
  return range(1, count);
}

export function lastFew(count: number): number[] {
  return range(-count, -1);
}
