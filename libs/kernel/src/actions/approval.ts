import type { Scope } from '../addresses.js';
import type { Locale } from '../locale.js';
import type { Employee } from '../state.js';
import type { ApprovalCard, CardView } from './approval-card.js';

/** Invisible characters, but for two that emoji need, and the bracket that would hide a link's address. */
const UNSEEN = /(?!\u200d|\ufe0f)\p{Default_Ignorable_Code_Point}|(?<=\])\(/gu;

/** As JSON on one line, so that nothing in it can hide, or pass for another line of the request. */
export function quoted(value: string | object): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(UNSEEN, (found) => found.split('').map(escaped).join(''));
}

/** For whom an approval is worded in chat. */
export interface ApprovalView {
  state: Employee;
  requester: string | undefined;
  locale: Locale;
  /** Whether the approver who reads this may be shown a memory that goes with a task. */
  isVisible?: (scope: Scope) => boolean;
}

/** Exactly what an approval would let happen. */
export interface ApprovalWording<Self> {
  /** In chat. The first line is its title, and none is ever cut. */
  lines(view: ApprovalView, action: Self): string[];
  card(view: CardView, action: Self): ApprovalCard;
}
