import { FILE_EDIT, type ApprovalStatus, type ApprovalSubject } from '@onduty/approvals';
import {
  changesBetween,
  policyOf,
  type Employee,
  type EmployeeConfig,
  type EmployeeState,
  type Policy,
  type PolicyChange,
} from '@onduty/kernel';
import { withAddedMembers, withPairings } from '@onduty/people';

/** `overridden` was set otherwise in chat or through the API, and `edited` is none of the others. */
export const DIFFERENCE_CAUSES = [
  'rejected',
  'returned',
  'expired',
  'overridden',
  'edited',
] as const;

interface Edit {
  rule: string;
  status: ApprovalStatus;
  subject: ApprovalSubject;
}

interface Version {
  changes: PolicyChange[];
}

export type FileDifference<E, V> = PolicyChange &
  (
    | { cause: 'rejected' | 'returned' | 'expired'; edit: E }
    | { cause: 'overridden'; version: V }
    | { cause: 'edited' }
  );

/** What a file asks for. Those who have joined or paired in chat are no part of its say. */
export function policyInFile(state: EmployeeState, config: EmployeeConfig): Policy {
  return withPairings(withAddedMembers(policyOf(config), state), state);
}

/** Where the file differs from the policy in force, and why. Both lists are newest first. */
export function fileDifferences<E extends Edit, V extends Version>(
  state: Employee,
  edits: E[],
  versions: V[],
): FileDifference<E, V>[] {
  const { file } = state.governance;
  if (!file) return [];
  const cameFromFile = (change: PolicyChange) =>
    edits.some((edit) => edit.status === 'approved' && proposes(edit, change));

  return changesBetween(policyOf(state.config), policyInFile(state, file.config)).map((change) => {
    const edit = lastEnded(edits, change);
    if (edit?.status === 'rejected' || edit?.status === 'returned' || edit?.status === 'expired')
      return { ...change, cause: edit.status, edit };

    const touches = ({ path }: PolicyChange) => overlap(path, change.path);
    const version = versions.find(({ changes }) => changes.some(touches));
    return version && !version.changes.filter(touches).every(cameFromFile)
      ? { ...change, cause: 'overridden', version }
      : { ...change, cause: 'edited' };
  });
}

/** Whether the manager has turned down this very line of the file, as far as the state recalls. */
export function wasTurnedDown({ approvals }: Employee, change: PolicyChange): boolean {
  const status = lastEnded([...approvals.all.values()].reverse(), change)?.status;
  return status === 'rejected' || status === 'returned';
}

/** One that a later edit took the place of says nothing about the line. */
function lastEnded<E extends Edit>(edits: E[], change: PolicyChange): E | undefined {
  return edits.find((edit) => !['pending', 'void'].includes(edit.status) && proposes(edit, change));
}

function proposes({ rule, subject }: Edit, { path, to }: PolicyChange): boolean {
  if (rule !== FILE_EDIT || subject.kind !== 'policy') return false;
  return subject.changes.some((change) => change.path === path && change.to === to);
}

function overlap(one: string, other: string): boolean {
  return `${one}.`.startsWith(`${other}.`) || `${other}.`.startsWith(`${one}.`);
}
