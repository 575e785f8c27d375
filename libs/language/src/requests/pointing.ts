const POINTER =
  /\b(?:this|that|these|those|it|them|above)\b(?! (?:morning|afternoon|evening|week|month)\b)|[这那](?![周月天])|它|上面/i;

/** Whether a reminder's words leave its subject to another message: "answer this", 「看一下这个」. */
export function pointsElsewhere(description: string): boolean {
  return description === '' || POINTER.test(description);
}
