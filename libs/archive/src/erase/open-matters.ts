import { isDeepStrictEqual } from 'node:util';
import { ERASED, type EmployeeState } from '@onduty/kernel';
import { hasEnded } from '@onduty/tasks';

/** Something that is still to be done, and the words by which it would be. */
type Matter = [name: string, words: unknown];

export interface OpenMatters {
  /** Work that would be carried out with its words gone. Each stops the erasure. */
  inTheWay: string[];
  /** What will be said, or will steer a routine or a turn, with its words gone. */
  blanked: string[];
}

export function openMatters(before: EmployeeState[], after: EmployeeState[]): OpenMatters {
  function losingWords(mattersOf: (state: EmployeeState) => Matter[]): string[] {
    const whole = (state: EmployeeState) =>
      mattersOf(state).map(([name, words]): Matter => [`${name} of ${state.id}`, words]);
    const earlier = new Map(before.flatMap(whole));
    return after
      .flatMap(whole)
      .filter(([name, words]) => lacksWords(words) && !isDeepStrictEqual(words, earlier.get(name)))
      .map(([name]) => name);
  }
  return { inTheWay: losingWords(workOf), blanked: losingWords(promisesOf) };
}

function workOf(state: EmployeeState): Matter[] {
  const { tasks, approvals, inbox, decisions, governance } = state;
  const unfinished = [...tasks.open].filter(({ status }) => !hasEnded(status));
  const unjudged = [...inbox.requests.values(), ...decisions.values()];
  return [
    ...unfinished.map(({ taskId, goal, rollback, definitionOfDone, briefing, notes }): Matter => {
      return [`task ${taskId}`, [goal, rollback, definitionOfDone, briefing, notes]];
    }),
    ...[...approvals.pending].map(({ code, subject }): Matter => [`approval ${code}`, subject]),
    // Those of a retired employee do not run, and nobody can delete them.
    ...(governance.retired ? [] : routinesOf(state)),
    ...unjudged.map(({ id, data }): Matter => [`undecided request ${id}`, data.actions]),
  ];
}

function promisesOf(state: EmployeeState): Matter[] {
  const { commitments, outbox, routines, skills, governance } = state;
  const open = [...commitments.all.values()].filter(({ status }) => status !== 'overdue');
  return [
    ...open.map(({ id, description, condition, answer }): Matter => {
      return [`commitment ${id}`, [description, condition, answer]];
    }),
    ...[...outbox.messages.values()].map(({ id, text }): Matter => [`message ${id}`, text]),
    ...[...skills.values()].map((skill): Matter => [`skill ${skill.skillId}`, skill]),
    ...(governance.retired ? routinesOf(state) : []),
    ...[...routines.all.values()].map(({ name, adjustments, notes }): Matter => {
      return [`the preferences of routine ${name}`, [adjustments, ...notes.values()]];
    }),
  ];
}

function routinesOf({ routines }: EmployeeState): Matter[] {
  return [...routines.all.values()].map(({ name, defined }) => [`routine ${name}`, defined]);
}

function lacksWords(words: unknown): boolean {
  return JSON.stringify(words).includes(ERASED);
}
