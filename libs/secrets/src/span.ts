export type Span = readonly [start: number, end: number];

/** The number of up to 8 digits that a span holds, which may be the end of a sentence. */
export function codeAt(text: string, span: Span): string | undefined {
  return /^\d{1,8}(?=[?!]?$)/.exec(text.slice(...span))?.[0];
}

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
