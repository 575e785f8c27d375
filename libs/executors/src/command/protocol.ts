import type { Spend } from '@onduty/kernel';

/** How to speak to one kind of program, for one run. */
export interface Protocol {
  args: string[];
  input: string;
  maxOutputBytes?: number;
  /** Takes a line of standard output. `usage` is the total so far. */
  read(line: string): { text?: string; usage?: Spend };
  /** The report, not yet checked, or else why there is none. */
  conclude(): { report: unknown } | { problem: string };
}
