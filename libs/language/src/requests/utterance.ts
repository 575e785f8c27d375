export interface Utterance {
  eventId: string;
  text: string;
  sentAt: number;
  /** False for group chatter that came in the same burst as a message to the employee. */
  addressed: boolean;
  /** The commitments of the message that it replies to. */
  about: string[];
  /** Somebody else's words, which "this" may mean. They are never read as a request. */
  quoted?: string;
  /** They stood in the message itself, and so belong to whatever it asks for. */
  isQuoteInside?: boolean;
}

export interface Colleague {
  key: string;
  /** Their key, name and aliases. The first that is not the key is shown. */
  names: string[];
}
