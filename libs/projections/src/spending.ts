import type { Spend } from '@onduty/kernel';
import type { Query } from './query.js';

export const SPENDING_CAUSES = ['conversations', 'tasks', 'routines', 'unattended'] as const;
export type SpendingCause = (typeof SPENDING_CAUSES)[number];

export interface Spending extends Spend {
  /** An index of the days that were asked for. */
  day: number;
  cause: SpendingCause;
}

/** These are the events that are charged to the day's budget, each of them once. */
const SPENDING = `
  WITH own AS NOT MATERIALIZED (
    SELECT *,
      CAST(data -> 'spent' ->> 'tokens' AS float) AS tokens,
      CAST(data -> 'spent' ->> 'money' AS float) AS money
    FROM events WHERE employee = $1
  ),
  recent AS NOT MATERIALIZED (SELECT * FROM own WHERE at >= $2),

  charges AS (
    SELECT at, origin, type, tokens, money FROM recent
    WHERE type IN ('turn.ended', 'run.worded', 'progress.reviewed')
    -- A worker reports its attempt's total, perhaps twice or out of order.
    UNION ALL SELECT at, origin, type,
      greatest(0, tokens - coalesce(max(tokens) OVER earlier, 0)),
      greatest(0, money - coalesce(max(money) OVER earlier, 0))
    FROM own
    WHERE type IN ('work.heard', 'work.returned') AND subject_id = ANY (ARRAY(
      SELECT DISTINCT subject_id FROM recent WHERE type IN ('work.heard', 'work.returned')
    ))
    WINDOW earlier AS (
      PARTITION BY subject_id, data ->> 'attempt' ORDER BY sequence, position
      ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
  )

  SELECT width_bucket(at, CAST($3 AS timestamptz[])) - 1 AS day,
    CASE
      WHEN origin ->> 'kind' = 'routine' OR type = 'run.worded' THEN 'routines'
      WHEN type <> 'turn.ended' THEN 'tasks'
      WHEN origin ->> 'kind' IN ('person', 'operator', 'delegation') THEN 'conversations'
      ELSE 'unattended'
    END AS cause,
    sum(tokens) AS tokens, sum(money) AS money
  FROM charges WHERE at >= $2 GROUP BY 1, 2 ORDER BY 1, 2`;

/** What models have cost, in the days that begin at `starts`. The last of them has no end. */
export function spendingIn(employee: string, starts: string[]): Query<Spending[]> {
  return (manager) => manager.query<Spending[]>(SPENDING, [employee, starts[0], starts]);
}
