import type { Execution } from '../attempt.js';
import type { Approvals } from './approvals.js';
import type { SessionFolder } from './folder.js';
import type { AcpRunner, Place } from './place.js';
import type { ToolServer } from './tool-server.js';

/** What the turns of one attempt share. */
export interface Work {
  runner: AcpRunner;
  attempt: Execution;
  /** The attempt's own, which has the files of the request. */
  directory: string;
  folder: SessionFolder;
  place: Place;
  approvals: Approvals;
  tools: ToolServer;
  /** Puts the work so far on its branch, if it has one. */
  commit(): Promise<void>;
}
