import { allow, refuse, toInstant, type ActionDefinition } from '@onduty/kernel';
import { collect, objectionToCollecting } from '@onduty/reminders';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { partyOfRun, readerOf, routineOf } from '../parties.js';
import { runOf } from '../state.js';

/** A run that starts with less than this part of its time left gives people all of it afresh. */
const LEAST_SHARE = 0.25;

/** Whom it asks, and where the digest goes, is not for the run to say. */
const StartCollection = z.object({ type: z.literal('START_COLLECTION') });
type StartCollection = z.infer<typeof StartCollection>;

export const startCollection: ActionDefinition<StartCollection> = {
  schema: StartCollection,
  intention: (language) => messages[language].intentions.collect(),
  onlyFrom: 'routine',

  authorize({ state, decision: { origin } }) {
    const routine = routineOf(state, origin);
    const spec = runOf(state.routines, origin)?.spec;
    const requester = partyOfRun(state, origin)?.recipient.person;
    if (!routine || routine.gone || spec?.kind !== 'collection' || requester === undefined)
      return refuse('unknown-routine');
    if (!readerOf(state, routine)) return refuse('unknown-destination');
    const objection = objectionToCollecting(state, requester, spec.from);
    return objection ? refuse(objection) : allow('own-routine');
  },

  execute(context) {
    const { state, cause, tick } = context;
    const run = runOf(state.routines, cause.origin);
    if (run?.spec.kind !== 'collection') throw new Error('a collection was allowed with no run');
    const { question, from, leadMs } = run.spec;
    const planned = (run.occurrence ?? tick.now) + leadMs;
    const dueAt = planned - tick.now < leadMs * LEAST_SHARE ? tick.now + leadMs : planned;
    const { facts } = collect(context, {
      commitmentId: tick.newId(),
      question,
      from,
      dueAt: toInstant(dueAt),
      sourceEventId: run.id,
    });
    return { facts, lines: [] };
  },
};
