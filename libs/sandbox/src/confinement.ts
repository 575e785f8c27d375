import type { Sandbox } from '@onduty/kernel';

/** What decides how far one program may reach. */
export interface Confinement {
  /** As the policy has it. Undefined is the default sandbox. */
  sandbox: Sandbox | undefined;
  /** Whether the work may write. */
  writes: boolean;
  /** The worker's own environment, which says where Onduty's files are. */
  workerEnv: NodeJS.ProcessEnv;
  /** Paths that the worker has made for it, which it may change wherever they lie. */
  own?: string[];
  /** Paths that it may not change, or not even read, though they lie in what it may. */
  readOnly?: string[];
  hidden?: string[];
}

/** A program cannot be confined as the policy says. The message has the remedy, and no secret. */
export class SandboxError extends Error {}
