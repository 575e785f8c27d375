/** Controls, and what reorders or breaks a line. With them, a text could steer the terminal. */
const STEERING = /[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

export function printable(text: string): string {
  return text.replace(STEERING, '\uFFFD');
}

export function print(lines: string[]): void {
  console.log(printable(lines.join('\n')));
}

/** JSON escapes only some of them by itself. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(STEERING, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

/** Somebody's words, marked on every line so that they cannot pass for the program's. */
export function quoted(text: string): string[] {
  return text.split(/\r?\n/).map((line) => `| ${line}`);
}

export function indented(lines: string[]): string[] {
  return lines.flatMap((line) => line.split('\n')).map((line) => `    ${line}`);
}

export interface JsonOption {
  json?: boolean;
}

/** A command's result, for a program or for a person. */
export function report({ json }: JsonOption, result: unknown, lines: string[]): void {
  if (json) console.log(printableJson(result));
  else if (lines.length > 0) print(lines);
}

/** Nothing, where there are no lines. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...indented(lines)] : [];
}

/** Words for the person who ran the command. Standard output is kept for logs and results. */
export type Say = (line: string) => void;

export const sayOnStderr: Say = (line) => console.error(printable(line));
