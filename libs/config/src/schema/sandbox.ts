import { isRecord, type Sandbox } from '@onduty/kernel';
import { z } from 'zod';
import { host, path } from './places.js';
import { oneForm } from './runners.js';
import { expecting, section } from './section.js';
import { flag, listOf, text } from './values.js';

const EXPECTED = 'expected false, or indented keys among writes, hosts and credentials';

const limits = section({
  writes: listOf(path).optional(),
  hosts: listOf(host).optional(),
  credentials: z
    .record(text, listOf(host), expecting('indented "VARIABLE: host" lines'))
    .optional(),
}).superRefine(({ hosts = [], credentials = {} }, context) => {
  for (const [name, receivers] of Object.entries(credentials)) {
    if (receivers.length > 0 && receivers.every((one) => hosts.includes(one))) continue;
    const message = 'expected one or more of the entries of sandbox.hosts';
    context.addIssue({ code: 'custom', path: ['credentials', name], message });
  }
});

const off = z.unknown().transform((typed, context): false => {
  if (flag.safeParse(typed).data !== false) context.addIssue(EXPECTED);
  return false;
});

export const sandbox = oneForm<Sandbox>([limits, flag], (typed) =>
  isRecord(typed) ? limits : off,
);

/** A misspelt name would leave the real credential in the program's hands. */
export function checkCredentials(
  given: Sandbox | undefined,
  envs: Record<string, string>[],
  context: z.RefinementCtx,
): void {
  if (!given) return;
  for (const name of Object.keys(given.credentials ?? {})) {
    if (envs.some((env) => Object.hasOwn(env, name))) continue;
    const message = "expected the name of a variable in the program's env";
    context.addIssue({ code: 'custom', path: ['sandbox', 'credentials', name], message });
  }
}
