import type { Employee, Turn } from '@onduty/kernel';
import { canSee, scopeOfParty, viewerOfTurn } from '@onduty/people';
import { asPlainText } from '@onduty/text';
import { describeHoliday, describeInstant } from '@onduty/time';
import { messages } from '../messages/index.js';
import { readerOf, scopeOfRoutine } from '../parties.js';
import { describeRhythm } from '../schedule.js';
import type { PastRun, Routine } from '../state.js';

export function routinesKnown(state: Employee, turn: Turn, now: number): Routine[] {
  return [...state.routines.all.values()].filter(
    (routine) =>
      !routine.gone && canSee(state, viewerOfTurn(turn), scopeOfRoutine(state, routine), now),
  );
}

/** A diary's meetings are for those whom it tells, and not for its keeper as such. */
export function meetingsKnown(state: Employee, turn: Turn, now: number) {
  const isToldHere = (routine: Routine) => {
    const reader = readerOf(state, routine);
    return reader !== undefined && canSee(state, viewerOfTurn(turn), scopeOfParty(reader), now);
  };
  return [...state.routines.all.values()]
    .filter((routine) => routine.spec.kind === 'diary' && isToldHere(routine))
    .flatMap(({ polling }) => polling.meetings)
    .filter(({ endsAt }) => Date.parse(endsAt) > now)
    .sort((one, other) => Date.parse(one.startsAt) - Date.parse(other.startsAt));
}

export function listOf(routines: Routine[], { speaker }: Turn, now: number): string {
  const say = messages[speaker.language].chat;
  const options = { ...speaker, now };
  const lines = routines.map(({ name, spec, paused, next, run }) => {
    // While the employee is paused, its next occurrence may have passed.
    const isAhead = next && !next.skip && next.at > now;
    const standing = [
      describeRhythm(spec, options),
      paused ? say.paused() : isAhead && say.next({ at: describeInstant(next.at, options) }),
      run?.phase === 'over_budget' && say.atBudget(),
    ];
    const title = spec.title === undefined ? '' : `: ${asPlainText(spec.title)}`;
    return `- ${name}${title} (${standing.filter(Boolean).join('; ')})`;
  });
  return lines.length > 0 ? lines.join('\n') : say.none();
}

export function historyOf({ name, history, polling }: Routine, { speaker }: Turn, now: number) {
  const say = messages[speaker.language].chat;
  const when = (at: number) => describeInstant(at, { ...speaker, now });
  if (polling.at > 0)
    return say.lastRead({
      name,
      at: when(polling.at),
      failed: polling.problem !== undefined,
      problem: polling.problem ?? '',
    });

  const lineOf = ({ at, outcome, skip = 'missed', reason }: PastRun) => {
    const words = outcome === 'skipped' ? say.skips[skip]() : say.outcomes[outcome]();
    if (reason === undefined || outcome === 'superseded') return `- ${when(at)}: ${words}`;
    const why = outcome === 'skipped' ? describeHoliday(reason, speaker.language) : reason;
    return `- ${when(at)}: ${words} (${asPlainText(why)})`;
  };
  return history.length > 0
    ? [name, ...history.toReversed().map(lineOf)].join('\n')
    : say.noRuns({ name });
}
