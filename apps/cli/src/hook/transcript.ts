// Neither agent has a hook for the moment at which its own prompt is answered. Their transcripts
// show it, but promise no format, so a miss here only means that a later hook ends the wait.
import { createReadStream, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import type { HookInput } from './wait-files.js';

export function transcriptSize({ transcript_path: path }: HookInput): number {
  return (path ? statSync(path, { throwIfNoEntry: false })?.size : undefined) ?? 0;
}

/** Whether Claude Code has started the call, in what it wrote after the first `from` bytes. */
export async function hasStartedCall(input: HookInput, from: number): Promise<boolean> {
  if (!input.transcript_path || transcriptSize(input) <= from) return false;
  const rows = await text(createReadStream(input.transcript_path, { start: from }));
  const call = `"input":${JSON.stringify(input.tool_input)}`;
  return rows
    .split('\n')
    .some((row) => row.startsWith('{"type":"call-started"') && row.includes(call));
}
