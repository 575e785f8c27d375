import { register } from 'node:module';

/** Has the loader change one line of a built module. It must come before that is imported. */
function rewriting(file, from, to) {
  register('./rewrite.js', import.meta.url, { data: { file, from, to } });
  return {};
}

/** Each takes one safeguard out, and returns options for `simulate`. Production has no switch. */
export const MUTATIONS = {
  /** An owner appends whatever the last commit on its subject is. */
  fence: () => rewriting('libs/runtime/dist/fence.js', 'payload, expected)', 'payload)'),

  /** The fold takes every delivery as the first. Ingress still stops the repeats that it knows of. */
  'duplicate-check': () =>
    rewriting(
      'libs/conversations/dist/inbox.js',
      'export function isFirstDelivery(',
      'export const isFirstDelivery = (...given) => remember(...given) || true;\nfunction remember(',
    ),

  /** A turn that has read outside text may do all that its person may. */
  confirmation: () =>
    rewriting('libs/employee/dist/guards/confirmation.js', 'turn?.outsideText === true', 'false'),

  /** The prompt has every line of the conversation, whoever wrote it. */
  placeholders: () =>
    rewriting(
      'libs/employee/dist/model/context.js',
      'hasOutsideWords(state, line, speaker) ?',
      'false ?',
    ),

  /** A model may make up a link after it has read outside text. */
  'link-check': () =>
    rewriting('libs/employee/dist/model/sources.js', '!trigger.turn.outsideText', 'true'),

  /** A step starts as soon as those before it have ended. */
  'review-hold': () =>
    rewriting('libs/tasks/dist/queue.js', '!isHeldForReview(tasks, task)', 'true'),

  /** A search finds what anybody said anywhere. */
  'search-filter': () =>
    rewriting('libs/history/dist/visibility.js', '=> canSee(', '=> true || canSee('),

  /** The outbox starts each request as it plans the attempt, without waiting for the commit. */
  async 'attempt-before-send'() {
    const { emptyShard, foldCommit } = await import('@onduty/employee');
    const sendingAtOnce = (job, state, send) => ({
      ...job,
      run() {
        const { events, effect } = job.run();
        if (!effect) return { events };
        const asIfCommitted = structuredClone(state);
        const shard = { ...emptyShard(), employees: new Map([[state.id, asIfCommitted]]) };
        foldCommit(shard, { sequence: 1, writer: 'outbox' }, { epoch: 0, events, unreadable: [] });
        return { events, effect: send(effect, asIfCommitted) };
      },
    });
    return {
      tamper({ processor, perform }) {
        if (processor.writer !== 'outbox') return { processor, perform };
        function* step(state, tick) {
          for (const job of processor.step(state, tick)) yield sendingAtOnce(job, state, perform);
        }
        return { processor: { ...processor, step }, perform: (outcome) => outcome };
      },
    };
  },
};
