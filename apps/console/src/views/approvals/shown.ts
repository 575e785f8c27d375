import { useEffect, useState } from 'react';
import type { ConsoleApproval } from '../../api/routes.js';

/** Longer than a double click, and than it takes to notice that something has moved. */
const STEADY_AFTER_MS = 1000;

export const isPending = ({ status }: ConsoleApproval) => status === 'pending';

export interface Shown {
  /** In the order in which they appeared. */
  cards: ConsoleApproval[];
  /** None has come, gone or changed just now. */
  isSteady: boolean;
}

/**
 * So that no answer lands on a request that was not seen, a card keeps its place once it is
 * settled, and a new one goes last. `approvals` is newest first, and `belongs` picks the view's own.
 */
export function useShown(
  approvals: ConsoleApproval[],
  belongs: (approval: ConsoleApproval) => boolean = () => true,
): Shown {
  const waiting = approvals.filter((one) => isPending(one) && belongs(one)).reverse();
  const [ids, setIds] = useState(waiting.map(({ id }) => id));
  const arrived = waiting.map(({ id }) => id).filter((id) => !ids.includes(id));
  if (arrived.length > 0) setIds([...ids, ...arrived]);
  const cards = ids.flatMap((id) => approvals.find((one) => one.id === id) ?? []);

  const content = JSON.stringify(cards);
  const [steadyContent, setSteadyContent] = useState(content);
  useEffect(() => {
    const timer = setTimeout(() => setSteadyContent(content), STEADY_AFTER_MS);
    return () => clearTimeout(timer);
  }, [content]);
  return { cards, isSteady: content === steadyContent };
}
