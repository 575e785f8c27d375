import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { readSettings } from '@onduty/config';
import { obtainBubblewrap } from '@onduty/embedded';
import { reasonOf } from '@onduty/kernel';
import { SandboxError } from '../confinement.js';
import { inFreshDirectory } from '../directories.js';
import { exited, type Backend } from './backend.js';
import { bubblewrap } from './bubblewrap.js';
import { processGroup } from './process-group.js';
import { seatbelt } from './seatbelt.js';

export interface Prepared {
  /** What keeps programs in, for people to read. */
  name: string;
  backend: Backend;
}

type Report = (line: string) => void;

const ALLOW_NAMESPACES =
  'Let this user make user namespaces: on Ubuntu, install the packages bubblewrap and ' +
  'apparmor-profiles, and load the profile bwrap-userns-restrict. In a container that holds only this worker, set ' +
  'ONDUTY_SANDBOX=container.';
const OR_UNCONFINED = 'To run a program unconfined instead, give it "sandbox: false".';

/** So that a remedy takes effect with no restart, and a queue of tasks does not fetch each. */
const RETRY_AFTER_MS = 10_000;
const TRIAL = 'echo > own/file && ! echo > file && ! read -r _ < hidden';

const prepared = new Map<string | undefined, Promise<Prepared>>();

/** Finds or fetches this system's sandbox, and tries it once. Rejects with a `SandboxError`. */
export function prepareSandbox(env: NodeJS.ProcessEnv, report?: Report): Promise<Prepared> {
  if (readSettings(env).ONDUTY_SANDBOX === 'container') {
    return Promise.resolve({ name: "the worker's container", backend: processGroup });
  }
  const key = env.ONDUTY_BWRAP;
  const known = prepared.get(key);
  if (known) return known;

  const preparing = find(env, report).catch((cause: unknown) => {
    setTimeout(() => prepared.delete(key), RETRY_AFTER_MS).unref();
    const message = `This worker has no sandbox for programs. ${reasonOf(cause)}\n${OR_UNCONFINED}`;
    throw new SandboxError(message);
  });
  prepared.set(key, preparing);
  return preparing;
}

async function find(env: NodeJS.ProcessEnv, report?: Report): Promise<Prepared> {
  if (process.platform === 'darwin') {
    const complaint = await tryOut(seatbelt);
    if (complaint) throw new Error(`sandbox-exec does not work here: ${complaint}`);
    return { name: 'sandbox-exec', backend: seatbelt };
  }
  const { path, version, ...program } = await obtainBubblewrap(env, report);
  const backend = bubblewrap({ ...program, version, path: await realpath(path) });
  const complaint = await tryOut(backend).catch(reasonOf);
  if (complaint) throw new Error(`${path} does not work here: ${complaint}\n${ALLOW_NAMESPACES}`);
  return { name: `bubblewrap ${version.join('.')}`, backend };
}

/** What is wrong, unless a program can write where it may, and neither write nor read elsewhere. */
function tryOut(backend: Backend): Promise<string | undefined> {
  return inFreshDirectory(async (directory) => {
    const [own, hidden] = [join(directory, 'own'), join(directory, 'hidden')];
    await Promise.all([mkdir(own), writeFile(hidden, 'secret\n')]);
    const { child } = await backend({
      command: ['/bin/sh', '-c', TRIAL],
      directory,
      env: {},
      layout: () => Promise.resolve({ writable: [own], readOnly: [], hidden: [hidden] }),
    });
    child.stdout.resume();
    const [complaint] = await Promise.all([text(child.stderr), exited(child)]);
    return child.exitCode === 0 ? undefined : complaint.trim() || 'it confines nothing';
  });
}
