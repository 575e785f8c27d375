export type Span = readonly [start: number, end: number];

/** Stands for a secret without being one: `${NAME}`, `<your key>`, `****`, or our own mask. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDERS.some((placeholder) => placeholder.test(value));
}

const PLACEHOLDERS = [
  /^\$?\{[{\w]/,
  /^\$(?:\(|[A-Z_][A-Z\d_]*$)/,
  /^%\w+%$/,
  /^<[a-z_ -]+>?$/i,
  /^(?:process\.env|os\.environ|os\.getenv)\b/,
  /^(?:[*.…•]+|x{3,})$/i,
  /^\[(?:secret|redacted)\]?$/i,
];
