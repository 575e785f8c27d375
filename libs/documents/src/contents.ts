/** What a file turned out to be, going by its bytes alone. */
export type Contents =
  | { kind: 'text'; text: string }
  | { kind: 'image' | 'audio'; mediaType: string; extension: string };

/** Its message is a sentence that a person may read. */
export class UnreadableFile extends Error {}

export interface ParserJob {
  /** The URL of a module that exports `parse`. */
  module: string;
  input: unknown;
  megabytes: number;
}

/** What the parser's process answers. */
export type Parsed<Result = unknown> = { result: Result } | { unreadable: string };
