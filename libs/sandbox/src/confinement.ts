import type { Sandbox } from '@onduty/kernel';

/** What decides how far one program may reach. */
export interface Confinement {
  /** As the policy has it. Undefined is the default sandbox. */
  sandbox: Sandbox | undefined;
  /** Whether the work may write. */
  writes: boolean;
  /** The worker's own environment, which says where Onduty's files are. */
  workerEnv: NodeJS.ProcessEnv;
}

/** A program cannot be confined as the policy says. The message has the remedy, and no secret. */
export class SandboxError extends Error {}
