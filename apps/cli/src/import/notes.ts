/** What the person who imports has to know. Sets, since agents share models and workspaces. */
export interface Notes {
  toDo: Set<string>;
  leftBehind: Set<string>;
}
