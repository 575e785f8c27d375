import { GATE_CODE, PIN, SECRET } from '../outside/office.js';

const HOLDS_REMINDERS = ['the log', 'a message'];

/** People, models, workers and feeds all repeat a secret. It gets no further. */
export function* secrets({ record }) {
  const places = {
    'the log': record.commits.map(({ payload }) => payload),
    'a prompt': record.prompts.map(({ text }) => text),
    'a message': record.requests.map(({ text }) => text),
    'a contract': record.assignments.map(({ contract }) => JSON.stringify(contract)),
    'a log line': record.lines,
  };
  for (const [place, texts] of Object.entries(places)) {
    for (const secret of [SECRET, PIN, ...(HOLDS_REMINDERS.includes(place) ? [] : [GATE_CODE])]) {
      const leak = texts.find((text) => text.includes(secret));
      if (leak) yield `a secret is in ${place}: ${leak.slice(0, leak.indexOf(secret)).slice(-200)}`;
    }
  }
}
