#!/usr/bin/env node
import { reasonOf } from '@onduty/kernel';
import { CommanderError } from 'commander';
import { loadEnvFile } from './env-file.js';
import { exitCodeOf } from './exit.js';
import { createProgram } from './program.js';
import { sayOnStderr } from './terminal.js';

try {
  loadEnvFile();
  await createProgram().parseAsync();
} catch (error) {
  // Commander has said its own piece.
  if (!(error instanceof CommanderError)) sayOnStderr(reasonOf(error));
  process.exitCode = exitCodeOf(error);
}
// A pipe takes a long output in its own time, and exiting would cut it short.
process.stdout.write('', () => process.exit());
