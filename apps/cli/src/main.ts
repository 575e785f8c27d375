#!/usr/bin/env node
import { reasonOf } from '@onduty/events';
import { program } from 'commander';
import { apply } from './commands/apply.js';
import { appoint } from './commands/appoint.js';
import { evaluate } from './commands/eval.js';
import { importOpenClaw } from './commands/import.js';
import { testPolicy } from './commands/policy.js';
import { rebuild } from './commands/rebuild.js';
import { start } from './commands/start.js';
import { issueToken, listTokens, revokeToken } from './commands/token.js';
import { why } from './commands/why.js';
import { worker } from './commands/worker.js';
import { sayOnStderr } from './say.js';

const EMPLOYEE = ['--employee <id>', 'the employee, if there are several'] as const;

program.name('onduty').description('A runtime for digital employees');

program
  .command('start')
  .description('run every service in one process, with embedded servers unless others are named')
  .option('--employee <id>', 'the employee to chat with (default: the first)')
  .option('--no-chat', 'open no chat, even on a terminal')
  .action(start);

program
  .command('worker')
  .description("run one pool's tasks on this machine, connecting outward only")
  .option('--pool <name>', 'the pool to serve (default: ONDUTY_POOL, or "default")')
  .option('--port <port>', 'answer /healthz, /readyz and /metrics on this port')
  .option('--print-url', "only print the pool's URL on the embedded NATS")
  .action(worker);

program
  .command('apply')
  .description("submit an employee's folder, or a directory of them, to a running installation")
  .argument('<dir>')
  .action(apply);

program
  .command('rebuild')
  .description('rebuild the Postgres projections from the log, beside the live ones, and swap')
  .action(rebuild);

program
  .command('why')
  .description('show what led to a message, task, commitment or approval, and what came of it')
  .argument('<id>')
  .option(...EMPLOYEE)
  .option('--json', 'print the events as JSON')
  .action(why);

program
  .command('policy')
  .description("work with an employee's policy")
  .command('test')
  .description('show which recent decisions another policy would have changed')
  .argument('[dir-or-code]', "an employee's folder or an approval (default: the pending change)")
  .option(...EMPLOYEE)
  .action(testPolicy);

const token = program.command('token').description("manage people's own API tokens");
token
  .command('issue')
  .description('print a new token for a person')
  .argument('<person>')
  .option('--scope <scope>', '"act" or "read"', 'act')
  .option(...EMPLOYEE)
  .action(issueToken);
token
  .command('list')
  .description('list the tokens')
  .option(...EMPLOYEE)
  .action(listTokens);
token
  .command('revoke')
  .description('revoke a token')
  .argument('<id>')
  .option(...EMPLOYEE)
  .action(revokeToken);

program
  .command('appoint')
  .description('appoint another manager, on the record')
  .argument('<person>')
  .requiredOption('--reason <text>', 'why, for the history of the policy')
  .option('--former-leaves', 'also remove the former manager from the policy')
  .option(...EMPLOYEE)
  .action(appoint);

program
  .command('eval')
  .description("rehearse a file of situations with an employee's model, and report the accuracy")
  .argument('[file]', 'a YAML file of situations (default: those that come with Onduty)')
  .requiredOption('--employee <dir>', 'the folder whose model is called')
  .option('--json', 'print the report as JSON')
  .action(evaluate);

program
  .command('import')
  .description("make employees from another product's configuration")
  .command('openclaw')
  .description('turn OpenClaw agents into employees and executors')
  .argument('<path>', 'openclaw.json, its folder, or a YAML list of agents')
  .option('--out <dir>', 'where the folders go (default: the employees directory)')
  .action(importOpenClaw);

try {
  await program.parseAsync();
} catch (error) {
  sayOnStderr(reasonOf(error));
  process.exitCode = 1;
}
// A pipe takes a long output in its own time, and exiting would cut it short.
process.stdout.write('', () => process.exit());
