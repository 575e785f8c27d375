/** One of several alternatives, written as a list with commas between them. */
export function anyOf(list: string): string {
  const alternatives = list.trim().split(/,\s+/);
  return `(?:${alternatives.join('|')})`;
}

/** A regular expression that ignores case, written as a template so that its parts have names. */
export function pattern(template: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(template, ...parts), 'i');
}

/** The same expression, for finding every match. */
export function everywhere(expression: RegExp): RegExp {
  return new RegExp(expression, `${expression.flags}g`);
}

/** A pattern that matches just this text. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
