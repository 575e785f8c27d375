import { client } from '@agentclientprotocol/sdk';
import type { Sandbox } from '@onduty/kernel';
import { inFreshDirectory } from '@onduty/sandbox';
import { environmentOf } from '../environment.js';
import { resumeMethodOf, withAgent } from './connection.js';
import type { AcpRunner } from './place.js';

const TIMEOUT_MS = 30_000;

/** Starts it with an empty home, no key and no network, and asks only who it is. */
export function greet(
  { command, env }: AcpRunner,
  sandbox: Sandbox | undefined,
  workerEnv: NodeJS.ProcessEnv,
) {
  return inFreshDirectory((directory) => {
    const program = {
      command,
      directory,
      env: { ...environmentOf(workerEnv, env.PATH ? { PATH: env.PATH } : {}), HOME: directory },
      confinement: { sandbox: sandbox !== false && { hosts: [] }, writes: false, workerEnv },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    };
    return withAgent(program, client({ name: 'onduty' }), (_, greeting) => {
      const { name = command[0], version = '' } = greeting.agentInfo ?? {};
      return Promise.resolve({
        name: `${name} ${version}`.trim(),
        resumes: resumeMethodOf(greeting) !== undefined,
      });
    });
  });
}
