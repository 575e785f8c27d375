import { BadInputError } from '@onduty/archive';
import { ConfigError } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import { CommanderError } from 'commander';
import { UnreachableError, UsageError } from './errors.js';
import { sayOnStderr } from './terminal.js';

export const EXIT = { failed: 1, badInput: 2, unreachable: 3 } as const;

export function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if ([UsageError, ConfigError, BadInputError].some((kind) => error instanceof kind)) {
    return EXIT.badInput;
  }
  return error instanceof UnreachableError ? EXIT.unreachable : EXIT.failed;
}

export function failWith(error: unknown): void {
  // Commander has said its own piece.
  if (!(error instanceof CommanderError)) sayOnStderr(reasonOf(error));
  process.exitCode = exitCodeOf(error);
}
