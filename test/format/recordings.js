import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { decodeCommit, emptyShard, FOLD_VERSION, foldCommit } from '@onduty/employee';
import { isHired, toInstant } from '@onduty/kernel';

// A recording is never edited: it stands for what users have stored. It has one commit on each
// line, after the name of its writer. A new type of event gets a recording of its own beside it.
const HERE = new URL('.', import.meta.url);
export const RECORDINGS = readdirSync(HERE).filter((name) => name.endsWith('.log.gz'));

export function commitsIn(recording) {
  const lines = gunzipSync(readFileSync(new URL(recording, HERE)))
    .toString()
    .trimEnd()
    .split('\n');
  return lines.map((line, index) => {
    const writer = line.slice(0, line.indexOf(' '));
    return { sequence: index + 1, writer, commit: decodeCommit(line.slice(writer.length), writer) };
  });
}

export function replay(recording) {
  const shard = emptyShard();
  for (const { commit, ...position } of commitsIn(recording)) foldCommit(shard, position, commit);
  return [...shard.employees.values()];
}

/** What an employee has open, in terms that no later fold may change. */
function holdingsOf({
  id,
  governance,
  people,
  commitments,
  tasks,
  approvals,
  memories,
  outbox,
  routines,
  timers,
}) {
  const each = (items, describe) => [...items.values()].map(describe).map((line) => `  ${line}`);
  return [
    `${id}: policy ${governance.policyVersion}, ${people.tokens.size} tokens${governance.paused ? ', paused' : ''}`,
    ...each(
      commitments.all,
      (one) =>
        `${one.kind} for ${one.owner.person}, ${one.status}, due ${toInstant(one.dueAt)}: ${one.description}`,
    ),
    ...each(timers.all, ({ purpose, dueAt }) => `timer, ${purpose} at ${toInstant(dueAt)}`),
    ...each(tasks.all, ({ status, title }) => `task, ${status}: ${title}`),
    ...each(approvals.all, ({ code, status }) => `approval ${code}, ${status}`),
    ...each(memories, ({ kind, text }) => `${kind}: ${text}`),
    ...each(
      outbox.messages,
      ({ kind, phase, recipient }) => `${kind} to ${recipient.person}, ${phase}`,
    ),
    ...each(
      routines.all,
      ({ name, spec, paused }) => `${spec.kind} ${name}${paused ? ', paused' : ''}`,
    ),
  ];
}

function digestOf(state) {
  const asLists = (_, value) => (value instanceof Map || value instanceof Set ? [...value] : value);
  return hash('sha256', JSON.stringify(state, asLists));
}

/** The two files that a recording is held to, each with the text that today's fold gives. */
export function pinsOf(recording) {
  const name = recording.replace('.log.gz', '');
  const employees = replay(recording);
  const pin = (suffix, lines) => ({
    file: new URL(`${name}.${suffix}.txt`, HERE),
    text: `${lines.join('\n')}\n`,
  });
  return {
    holdings: pin('holdings', employees.filter(isHired).flatMap(holdingsOf)),
    fold: pin(
      `fold-${FOLD_VERSION}`,
      employees.map((state) => `${state.id} ${digestOf(state)}`),
    ),
  };
}
