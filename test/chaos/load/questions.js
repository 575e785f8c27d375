import { LIBRARIANS } from '../installation/employees.js';
import { clientOf } from './client.js';

const QUESTION = 'Where do we keep the spare keys?';

/** People who each ask what only a model can answer, in a conversation of their own. */
export function createQuestions(installation) {
  const ingress = clientOf(installation, 'ingress');
  const asked = [];

  async function ask() {
    const n = asked.length;
    const conversation = `reader-${n}`;
    const question = { conversation };
    asked.push(question);

    const body = {
      id: `question-${n}`,
      conversation,
      sender: { id: conversation },
      text: QUESTION,
    };
    const path = `/v1/employees/${LIBRARIANS[n % LIBRARIANS.length]}/messages`;
    const { status } = await ingress.insist('POST', path, { body });
    if (status === 202) question.acknowledgedAt = installation.now();
  }

  return { asked, ask };
}
