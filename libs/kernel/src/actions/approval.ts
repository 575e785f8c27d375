import type { Scope } from '../addresses.js';
import type { Locale } from '../locale.js';
import type { Employee } from '../state.js';
import type { ApprovalCard, CardView } from './approval-card.js';

/** In quotes and on one line, so that a title cannot pass for another line of the request. */
export const quoted = (text: string) => JSON.stringify(text);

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
