import type { Action, ActionOf } from '@onduty/kernel';

/** An answer in the conversation of the turn. */
export function saying(content: string): ActionOf<'SEND_MESSAGE'> {
  return { type: 'SEND_MESSAGE', content };
}

export function isAnswer(action: Action): boolean {
  return action.type === 'SEND_MESSAGE' && action.to === undefined;
}
