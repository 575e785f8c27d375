import { conversationKey, type RuleContext } from '@onduty/kernel';
import { looksPasted } from './outside-text.js';
import type { Line } from './state.js';

export type WrittenLine = Pick<Line, 'person' | 'text' | 'at' | 'handledByRules'>;

export type TalkContext = Pick<RuleContext, 'state' | 'decision' | 'authority'>;

/** What people have lately written where the turn is, whether or not the fold has taken it in yet. */
export function talkOf({ state, decision, authority }: TalkContext): WrittenLine[] {
  const { turn, inputs } = decision.data;
  const key = turn ? conversationKey(turn.address) : '';
  const earlier = state.conversations.get(key)?.tail ?? [];
  const waiting = inputs
    .flatMap((id) => state.inbox.lanes.get(key)?.waiting.get(id) ?? [])
    .map(({ at, data }) => ({ person: authority.person, text: data.text, at: Date.parse(at) }));
  return [...earlier.filter(({ person }) => person !== undefined), ...waiting];
}

/** What the person on whose behalf the decision acts has typed. */
export function ownWordsOf(context: RuleContext): string {
  return talkOf(context)
    .filter(({ person, text }) => person === context.authority.person && !looksPasted(text))
    .map(({ text }) => text)
    .join('\n');
}
