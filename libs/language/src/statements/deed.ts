/** Work that a text gives as done. */
export interface Deed {
  verb: string;
  /** "I deployed it"; "Deployed it" or "we deployed it"; "It has been deployed". */
  doer: 'speaker' | 'implied' | 'unnamed';
}
