import { SECRET } from '../outside/office.js';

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
    const leak = texts.find((text) => text.includes(SECRET));
    if (leak) yield `the secret is in ${place}: ${leak.slice(0, leak.indexOf(SECRET)).slice(-200)}`;
  }
}
