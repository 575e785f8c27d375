import { clockOf, type RecordsOf } from '@onduty/kernel';
import { attribution } from '@onduty/people';
import { describeRecurrence } from '@onduty/time';
import { conditionInWords } from './conditions/describe.js';
import { isOutsideCommitment, scopeOfCommitment } from './visibility.js';

/** Soonest first. The promise to report on a task is left to the task's own record. */
export const commitmentRecords: RecordsOf = (state, { zone }) =>
  [...state.commitments.all.values()]
    .filter(({ kind }) => kind !== 'report' && kind !== 'look')
    .sort((one, other) => one.dueAt - other.dueAt)
    .map((commitment) => {
      const { id, kind, description, owner, requester, status, recurrence } = commitment;
      const author = (requester?.recipient ?? owner).person;
      return {
        id,
        scope: scopeOfCommitment(commitment),
        author,
        isOutsideText: isOutsideCommitment(state, commitment, author),
        summary: () => ({
          kind,
          description,
          for: commitment.everyone ? 'the whole group' : attribution(state.config, owner),
          asked_by: requester && attribution(state.config, requester.recipient),
          due: clockOf(commitment.dueAt, zone),
          repeats: recurrence && describeRecurrence(recurrence, 'en', zone),
          only_if: conditionInWords(commitment),
          status,
        }),
      };
    });
