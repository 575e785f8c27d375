import { matches } from '../grammar/guards.js';
import { longest, words } from '../grammar/rules.js';
import type { Extent, Token } from '../grammar/tokens.js';

/** The reminding verb with its object, such as "remind me" or 「提醒我一下」. */
export interface Verb extends Extent {
  chinese: boolean;
}

const knownVerb = words(`
  remind|reminder|alarm|ping me|nudge me|notify me|alert me|wake me|chase me|tell me|
  提醒|叫我|叫醒|喊我|通知我|催我|告诉我`);
const object = words('me|us|up|again|please|我|我们|一下|下我|一声');

export function findVerb(tokens: Token[], anchor: number | undefined): Verb | undefined {
  const first = tokens.findIndex((token, at) =>
    anchor === undefined ? matches(knownVerb, tokens, at) : token.end > anchor,
  );
  const token = tokens[first];
  if (!token) return undefined;

  let next = longest(knownVerb, tokens, first)?.next ?? first + 1;
  for (let more; (more = longest(object, tokens, next));) next = more.next;
  return { first, next, chinese: token.kind === 'other' };
}

const filler = words(`
  please|can you|could you|would you|will you|请|你|您|麻烦|帮我|记得|记着|别忘了|再|要|来|就|都|也|一定|务必|各|分别|准时`);

/** Whether only politeness lies between the token at `at` and the verb. */
export function leadsToVerb(tokens: Token[], at: number, verb: Verb): boolean {
  let next = at;
  for (let more; next < verb.first && (more = longest(filler, tokens, next));) next = more.next;
  return next === verb.first;
}

export function followsVerb(tokens: Token[], at: number, verb: Verb): boolean {
  return at === verb.next || (at === verb.next + 1 && matches(pause, tokens, verb.next));
}

const pause = words(',|:');
