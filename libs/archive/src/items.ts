export interface CommitItem {
  kind: 'commit';
  writer: string;
  payload: string;
}

export interface ObjectItem {
  kind: 'object';
  name: string;
  bytes: Uint8Array;
}

/** What a copy of a log is made of: every object, and then every commit in its order. */
export type Item = ObjectItem | CommitItem;

export type Items = AsyncIterable<Item> | Iterable<Item>;

/** Gives the same items each time, since they may be too many to keep. */
export type ItemSource = () => Items;
