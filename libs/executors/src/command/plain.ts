import { parseJson } from '@onduty/kernel';
import type { Contract } from '@onduty/tasks';
import { z } from 'zod';
import type { Protocol } from './protocol.js';

/** The public contract: one JSON object in, and one out. */
export function plain(contract: Contract): Protocol {
  const lines: string[] = [];
  return {
    args: [],
    input: JSON.stringify(contract),
    read(line) {
      lines.push(line);
      return {};
    },
    conclude() {
      const output = lines.join('\n').trim();
      const report = parseJson(output, z.unknown());
      if (report !== undefined) return { report };
      if (output === '') return { problem: 'It printed no result.' };
      return { problem: `Expected one JSON object on standard output, but it printed:\n${output}` };
    },
  };
}
