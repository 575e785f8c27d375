#!/usr/bin/env node
import { reasonOf } from '@onduty/events';
import { program } from 'commander';
import { apply } from './commands/apply.js';
import { rebuild } from './commands/rebuild.js';
import { start } from './commands/start.js';

program.name('onduty').description('A runtime for digital employees');

program
  .command('start')
  .description('run every service in one process, with embedded servers unless others are named')
  .option('--employee <id>', 'the employee to chat with (default: the first)')
  .option('--no-chat', 'open no chat, even on a terminal')
  .action(start);

program
  .command('apply')
  .description("submit an employee's folder, or a directory of them, to a running installation")
  .argument('<dir>')
  .action(apply);

program
  .command('rebuild')
  .description('rebuild the Postgres projections from the log, beside the live ones, and swap')
  .action(rebuild);

try {
  await program.parseAsync();
} catch (error) {
  console.error(reasonOf(error));
  process.exitCode = 1;
}
process.exit();
