import { outsideTextIn } from '@onduty/conversations';
import {
  Malformed,
  proposedName,
  proposedText,
  proposedTime,
  type ActionOf,
  type ProposalContext,
} from '@onduty/kernel';
import { retime } from '@onduty/time';
import { z } from 'zod';
import {
  newTimeFor,
  occurrenceAtHand,
  occurrencesAt,
  only,
  type Exception,
} from '../occurrences.js';
import { awaitedAtOf, type Commitment } from '../state.js';
import { withCodes } from './codes.js';
import { fault, readWhen, scheduleFrom, scheduleOf, timeContextOf } from './schedule.js';

export const ProposedChange = z.object({
  type: z.literal('UPDATE_COMMITMENT'),
  commitment_id: proposedName,
  change: z.enum(['cancel', 'acknowledge', 'move', 'snooze', 'skip', 'reword']),
  when: proposedTime.optional(),
  occurrence: proposedTime.optional().describe('Only one of a repeat: its day, or next.'),
  description: proposedText(2000).optional(),
});
type ProposedChange = z.infer<typeof ProposedChange>;
type Update = ActionOf<'UPDATE_COMMITMENT'>;

export function resolveChange(context: ProposalContext, proposed: ProposedChange): Update {
  const { state, trigger } = context;
  const { commitment_id: commitmentId, change, description } = proposed;
  if (change === 'reword' && description === undefined)
    throw new Malformed('"reword" needs "description".');
  const commitment = state.commitments.all.get(commitmentId);
  // A small model may fill in every field, whatever it changes.
  const rewords =
    description !== undefined &&
    (change === 'reword' || (change === 'move' && description !== commitment?.description));
  return {
    type: 'UPDATE_COMMITMENT',
    commitmentId,
    ...(rewords && {
      description: withCodes(state, trigger, description),
      outsideText: outsideTextIn(trigger, description),
    }),
    ...scheduleChange(context, commitment, proposed),
  };
}

function scheduleChange(
  context: ProposalContext,
  commitment: Commitment | undefined,
  { change, when, occurrence }: ProposedChange,
): Pick<Update, 'change' | 'exceptions'> {
  const repeat = commitment?.recurrence && commitment;
  if (change === 'reword') return {};
  if (change === 'acknowledge') return { change: { kind: change } };
  if (change === 'cancel' || change === 'skip') {
    const meant = change === 'skip' ? (occurrence ?? when) : occurrence;
    const isWhole = !repeat || (change === 'cancel' && meant === undefined);
    return isWhole
      ? { change: { kind: 'cancel' } }
      : { exceptions: occurrencesNamed(context, repeat, meant) };
  }

  if (when === undefined) throw new Malformed(`"${change}" needs "when".`);
  if (change === 'move' && repeat && occurrence !== undefined)
    return { exceptions: [movedOccurrence(context, repeat, occurrence, when)] };
  if (change === 'move' && repeat?.recurrence) {
    const timeContext = { ...timeContextOf(context), around: repeat.dueAt };
    const moved = retime(repeat.recurrence, readWhen(when), timeContext);
    return { change: { kind: change, ...scheduleFrom(moved, when) } };
  }
  const schedule = scheduleOf(context, when);
  return {
    change:
      change === 'move' ? { kind: change, ...schedule } : { kind: change, until: schedule.dueAt },
  };
}

function occurrencesNamed(
  context: ProposalContext,
  repeat: Commitment,
  words?: string,
): Exception[] {
  const schedule = { ...repeat, awaitedAt: awaitedAtOf(repeat) };
  if (words === undefined) return [occurrenceAtHand(schedule, context.tick.now)];
  if (words === 'next') return [only(repeat.dueAt)];
  const found = occurrencesAt(schedule, readWhen(words), timeContextOf(context));
  if (found.length === 0) throw fault(words, 'has no occurrence of that reminder.');
  return found;
}

function movedOccurrence(
  context: ProposalContext,
  repeat: Commitment,
  words: string,
  when: string,
): Exception {
  const [one, ...others] = occurrencesNamed(context, repeat, words);
  if (!one || one.from !== one.to || others.length > 0)
    throw fault(words, 'has several occurrences. Give its day and its time.');
  const moved = newTimeFor(Date.parse(one.from), readWhen(when), timeContextOf(context));
  return { ...one, movedTo: scheduleFrom(moved, when).dueAt };
}
