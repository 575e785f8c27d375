/** What a file turned out to be, going by its bytes alone. */
export type Contents =
  | { kind: 'text'; text: string }
  | { kind: 'image' | 'audio'; mediaType: string; extension: string };

/** Its message is a sentence that a person may read. */
export class UnreadableFile extends Error {}

export interface ParserInput {
  bytes: Uint8Array;
  megabytes: number;
}

/** What the parser's process answers. */
export type Parsed = Contents | { kind: 'unreadable'; why: string };
