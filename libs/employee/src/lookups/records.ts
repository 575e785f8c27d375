import { approvalRecords } from '@onduty/approvals';
import {
  isSameConversation,
  localeOf,
  type LookupContext,
  type OwnRecord,
  type Scope,
} from '@onduty/kernel';
import { memoryRecords } from '@onduty/memory';
import { canSee, isSamePerson, isStranger, viewerOfTurn } from '@onduty/people';
import { commitmentRecords } from '@onduty/reminders';
import { meetingRecords, routineRecords } from '@onduty/routines';
import { taskRecords } from '@onduty/tasks';

const RECORDS = {
  reminders: commitmentRecords,
  tasks: taskRecords,
  routines: routineRecords,
  meetings: meetingRecords,
  approvals: approvalRecords,
  memories: memoryRecords,
};

export type RecordKind = keyof typeof RECORDS;
export const RECORD_KINDS = Object.keys(RECORDS) as RecordKind[];

export function recordsOf({ state, trigger, tick }: LookupContext, kind: RecordKind): OwnRecord[] {
  return RECORDS[kind](state, localeOf(trigger.turn.speaker, tick.now));
}

export function isVisible({ state, trigger, tick }: LookupContext, scope: Scope): boolean {
  return canSee(state, viewerOfTurn(trigger.turn), scope, tick.now);
}

/** One that the turn's readers cannot see is as absent as one that never was. */
export function findRecord(context: LookupContext, id: string): OwnRecord | undefined {
  return RECORD_KINDS.flatMap((kind) => recordsOf(context, kind)).find(
    (record) => record.id === id && isVisible(context, record.scope),
  );
}

/** The speaker's own records are not outside text, and nor is what members asked for right here. */
export function isOutsideRecord({ state, trigger }: LookupContext, record: OwnRecord): boolean {
  const { author, scope, isOutsideText } = record;
  const { speaker, address } = trigger.turn;
  if (isOutsideText) return true;
  if (author === undefined || isSamePerson(state.config, speaker.person, author)) return false;
  const isFromHere = scope.address !== undefined && isSameConversation(scope.address, address);
  return !isFromHere || isStranger(state.config, author);
}
