import { tell } from '@onduty/conversations';
import { allow, freeText, refuse, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { readerOf, routineOf } from '../parties.js';
import { runOf } from '../state.js';

/** Where the words go is not for the routine to say. */
const PostBrief = z.object({ type: z.literal('POST_BRIEF'), text: freeText });
type PostBrief = z.infer<typeof PostBrief>;

export const postBrief: ActionDefinition<PostBrief> = {
  schema: PostBrief,
  intention: (language) => messages[language].intentions.postBrief(),
  onlyFrom: 'routine',

  authorize({ state, decision: { origin } }) {
    const routine = routineOf(state, origin);
    const run = runOf(state.routines, origin);
    if (!routine || run?.phase !== 'drafted' || routine.gone) return refuse('unknown-routine');
    return readerOf(state, routine) ? allow('own-routine') : refuse('unknown-destination');
  },

  execute(context, { text }) {
    const { state, cause } = context;
    const routine = routineOf(state, cause.origin);
    const run = runOf(state.routines, cause.origin);
    const isDry = run?.trigger === 'dry_run';
    const reader = isDry ? run.replyTo : routine && readerOf(state, routine);
    // A scheduled run has waited for the night to end, and a retry of its brief must too.
    const pace = run?.occurrence === undefined ? 'now' : 'awaited';
    const manner = { kind: isDry ? 'reply' : 'brief', pace } as const;
    return { facts: reader ? [tell(context, reader, manner, () => text)] : [], lines: [] };
  },
};
