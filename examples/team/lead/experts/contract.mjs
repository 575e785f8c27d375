// What the example experts share: a contract comes in on standard input, and one result goes out.
import { readFile } from 'node:fs/promises';
import { json } from 'node:stream/consumers';

export const WHICH_VERSION = { status: 'blocked', summary: 'Which version do you mean?' };

export async function serve(work) {
  const result = await work(await json(process.stdin));
  const summary = `${result.summary} (An example, from sample files.)`;
  console.log(JSON.stringify({ ...result, summary }));
}

/** By the script's own place, since it runs in a fresh directory. */
export async function sample(name) {
  return JSON.parse(await readFile(new URL(`../samples/${name}`, import.meta.url), 'utf8'));
}

/** The last one named, so that a person's answer counts for more than the goal. */
export function versionIn({ user_goal, delegated_goal, input_context }) {
  const said = [user_goal, delegated_goal, ...input_context.notes].join('\n');
  return said.match(/(?<!\d)\d+\.\d+\.\d+/g)?.at(-1);
}
