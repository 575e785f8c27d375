import type { EventOf } from '@onduty/kernel';
import { inLogOrder, rowsOf, type Query } from './query.js';
import { eventsTable, typed } from './tables/events.js';

const MOST_PROGRESS = 50;

/** A fact's cause is a verdict, whose cause is the decision. */
const DECISIONS = `
  SELECT verdict.cause_id FROM events fact JOIN events verdict ON verdict.id = fact.cause_id
  WHERE fact.employee = :employee AND fact.subject_id = ANY (:ids)
    AND fact.type IN ('task.noted', 'task.moved') AND verdict.type = 'verdict.reached'`;

export interface TaskActivity {
  /** Those that moved one of the tasks, or told it something. */
  decisions: EventOf<'decision.made'>[];
  /** The latest that its workers said. */
  progress: EventOf<'work.heard'>[];
}

/** Oldest first. */
export function activityOfTasks(employee: string, ids: string[]): Query<TaskActivity> {
  return async (manager) => {
    const decisions = await inLogOrder(rowsOf(manager, eventsTable, employee), 'ASC')
      .andWhere(`item.id = ANY (ARRAY(${DECISIONS}))`, { ids })
      .getMany();
    const progress = await inLogOrder(rowsOf(manager, eventsTable, employee), 'DESC')
      .andWhere("item.type = 'work.heard' AND item.subjectId = ANY (:ids)", { ids })
      .andWhere("item.data ->> 'progress' IS NOT NULL")
      .limit(MOST_PROGRESS)
      .getMany();
    return {
      decisions: typed(decisions, 'decision.made'),
      progress: typed(progress, 'work.heard').reverse(),
    };
  };
}
