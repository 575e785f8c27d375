import type { Grammar } from './grammar.js';
import { Phrase } from './phrase.js';
import { readReference } from './reference.js';
import type { Change } from './request.js';
import { findTime, onlyTime } from './times.js';

const QUOTED = /^["“「'](.+)["”」']$/s;
const LONGEST_REWORDING = 2000;

/** "Rename the Sam one to call Bob", 「内容改成给李四打电话」. */
export function readRewording(body: Phrase, grammar: Grammar, sentAt: number): Change | undefined {
  if (body.length > LONGEST_REWORDING) return undefined;
  const { rewordings, looseRewording } = grammar.change;
  const shape = [...rewordings, looseRewording].find((one) => body.has(one));
  const { name = '', words: folded } = shape?.exec(body.folded)?.groups ?? {};
  if (folded === undefined) return undefined;

  const start = body.length - folded.length;
  const said = body.slice(start).dropEnding(/ instead$/);
  const words = Phrase.of(QUOTED.exec(said.text)?.[1] ?? said.text).trim();
  const isTime =
    shape === looseRewording
      ? findTime(words, sentAt)
      : onlyTime(words, grammar, sentAt, { answer: false });
  if (words.isEmpty || isTime) return undefined;

  const target = readReference(Phrase.of(name), grammar, sentAt);
  return {
    kind: 'change',
    edit: { verb: 'reword', description: words.text },
    target,
    answersDelivery: false,
    tentative: target.topic.length > 0 && !body.slice(0, start).has(grammar.reference.naming),
  };
}

/** Whether the new words end where their quotation does. */
export function isClosedQuote(phrase: Phrase): boolean {
  return phrase.trim().has(/(?<![ :])["”」]$/);
}
