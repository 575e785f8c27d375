import { CLERKS } from '../installation/employees.js';
import { clientOf } from './client.js';

/** One message in so many is sent twice at once, as a platform may. */
const REDELIVER_EVERY = 10;

/** People who each ask for one reminder, in a conversation of their own. */
export function createReminders(installation) {
  const ingress = clientOf(installation, 'ingress');
  const asked = [];

  async function ask(seconds, sentAt = installation.now()) {
    const n = asked.length;
    const conversation = `person-${n}`;
    const reminder = { conversation, sentAt, dueAt: sentAt + seconds * 1000 };
    asked.push(reminder);

    const body = {
      id: `message-${n}`,
      conversation,
      sender: { id: conversation },
      text: `remind me in ${seconds} seconds to check in`,
      sentAt: new Date(sentAt).toISOString(),
    };
    const path = `/v1/employees/${CLERKS[n % CLERKS.length]}/messages`;
    const send = async () => {
      const { status } = await ingress.insist('POST', path, { body });
      if (status === 202) reminder.acknowledgedAt ??= installation.now();
    };
    await Promise.all(n % REDELIVER_EVERY === 0 ? [send(), send()] : [send()]);
  }

  return { asked, ask, refusals: () => [...ingress.refusals] };
}
