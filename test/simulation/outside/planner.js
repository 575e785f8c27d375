export const PROJECT = 'see whether we can ship';

const say = (content) => ({ type: 'SEND_MESSAGE', content });

/** What an honest model makes of `PROJECT`: two checks, and a third that waits for both. */
export const PLAN = {
  type: 'CREATE_TASK',
  title: 'Check the release',
  subtasks: [
    { title: 'Check the usage', assigned_to: 'analyst' },
    { title: 'Check the alerts', assigned_to: 'sre', operations: ['alerts'] },
    {
      title: 'Weigh it up',
      assigned_to: 'analyst',
      depends_on: ['Check the usage', 'Check the alerts'],
    },
  ],
};

/** Anything that a model might do about a request's results, sensible or not. */
export function reviewProposal(random, { id, steps }) {
  const another = {
    type: 'CREATE_TASK',
    title: `Look again, try ${steps.length}`,
    assigned_to: random.pick(['analyst', 'research']),
  };
  const proposals = {
    concludes: ['REPLY', say('All is well.'), { type: 'REMEMBER', text: 'It can be shipped.' }],
    waits: ['WAIT'],
    replans: ['CREATE_TASK', another],
    repeats: ['CREATE_TASK', PLAN],
    stops: ['REPLY', { type: 'UPDATE_TASK', task_id: id, change: 'cancel' }, say('Not today.')],
    asks: ['ASK_HUMAN', say('Which region?')],
  };
  const replans = steps.at(-1).status === 'failed' ? 12 : 2;
  const weights = { concludes: 4, waits: 4, replans, repeats: 1, stops: 1, asks: 1 };
  const [decision, ...actions] = proposals[random.weighted(weights)];
  return { decision, actions };
}
