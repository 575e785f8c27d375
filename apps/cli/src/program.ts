import { employeeJsonSchema, referenceMarkdown } from '@onduty/config';
import { Command } from 'commander';
import { apply } from './commands/apply.js';
import { appoint } from './commands/appoint.js';
import { printConsoleLink } from './commands/console.js';
import { doctor } from './commands/doctor.js';
import { evaluate } from './commands/eval.js';
import { installHooks, uninstallHooks } from './commands/hook.js';
import { importOpenClaw } from './commands/import.js';
import { init } from './commands/init.js';
import { mcp } from './commands/mcp.js';
import { notify } from './commands/notify.js';
import { pair } from './commands/pair.js';
import { testPolicy } from './commands/policy.js';
import { rebuild } from './commands/rebuild.js';
import { addRecoveryCommands } from './commands/recovery.js';
import { retire } from './commands/retire.js';
import { start } from './commands/start.js';
import { issueToken, listTokens, revokeToken } from './commands/token.js';
import { why } from './commands/why.js';
import { worker } from './commands/worker.js';
import { printableJson } from './terminal.js';

const EMPLOYEE = ['--employee <id>', 'the employee, if there are several'] as const;
const JSON_OUTPUT = ['--json', 'print the result as JSON'] as const;

const EXIT_CODES = `
Exit codes:
  0  done
  1  it failed or was refused
  2  the command line, or a file that it names, is wrong
  3  no running Onduty answers`;

function examples(...lines: string[]) {
  return ['after', `\nExamples:\n${lines.map((line) => `  onduty ${line}`).join('\n')}`] as const;
}

export function createProgram(): Command {
  const program = new Command('onduty')
    .description('A runtime for digital employees')
    .exitOverride()
    .addHelpText(...examples('init', 'start', 'notify "the build is done"'))
    .addHelpText('after', EXIT_CODES);

  addSettingUp(program);
  addRunning(program);
  addPeople(program);
  addAgents(program);
  addInquiries(program);
  addRecoveryCommands(program);
  return program;
}

function addSettingUp(program: Command): void {
  program
    .command('init')
    .description('make an employee, with a chat platform, a model and a program to hand work to')
    .option('--id <id>', "the employee's id, which names its folder")
    .option('--platform <name>', 'dingtalk, feishu, slack, wecom, telegram or none')
    .option('--model <name>', 'qwen, deepseek, openai, anthropic, ollama, llama.cpp, other or none')
    .option('--model-name <name>', "the provider's name for the model")
    .option('--base-url <url>', "the address of the model's server")
    .option('--executor <name>', 'claude-code, codex or none')
    .option('--tool <name>', 'files or none')
    .option('--yes', 'ask nothing, and take the usual answers')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('init', 'init --platform dingtalk --model qwen', 'init --yes'))
    .action(init);

  program
    .command('doctor')
    .description(
      "check the servers, the models and each channel's credentials, and say what to fix",
    )
    .argument(
      '[dir]',
      "an employee's folder, or a directory of them (default: the employees directory)",
    )
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('doctor', 'doctor employees/ada'))
    .action(doctor);

  program
    .command('schema')
    .description('print the JSON Schema of employee.yaml, for editors')
    .option('--markdown', 'print it as a reference to read')
    .addHelpText(...examples('schema > employees/employee.schema.json'))
    .action(({ markdown }: { markdown?: boolean }) => {
      console.log(markdown ? referenceMarkdown() : printableJson(employeeJsonSchema()));
    });

  program
    .command('import')
    .description("make employees from another product's configuration")
    .command('openclaw')
    .description('turn OpenClaw agents into employees and executors')
    .argument('<path>', 'openclaw.json, its folder, or a YAML list of agents')
    .option('--out <dir>', 'where the folders go (default: the employees directory)')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('import openclaw ~/.openclaw'))
    .action(importOpenClaw);
}

function addRunning(program: Command): void {
  program
    .command('start')
    .description('run every service in one process, with embedded servers unless others are named')
    .option('--employee <id>', 'the employee to chat with (default: the first)')
    .option('--no-chat', 'open no chat, even on a terminal')
    .addHelpText(...examples('start', 'start --no-chat'))
    .action(start);

  program
    .command('worker')
    .description("run one pool's tasks on this machine, connecting outward only")
    .option('--pool <name>', 'the pool to serve (default: ONDUTY_POOL, or "default")')
    .option('--port <port>', 'answer /healthz, /readyz and /metrics on this port')
    .option('--print-url', "only print the pool's URL on the embedded NATS")
    .addHelpText(...examples('worker --pool laptop'))
    .action(worker);

  program
    .command('apply')
    .description("submit an employee's folder, or a directory of them, to a running installation")
    .argument('<dir>')
    .option('--prune', 'also retire the employees that have no folder there')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('apply employees/ada', 'apply employees --prune'))
    .action(apply);

  program
    .command('retire')
    .description('call off all that an employee has open, and take nothing more for it')
    .argument('<id>')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('retire ada'))
    .action(retire);

  program
    .command('rebuild')
    .description('rebuild the Postgres projections from the log, beside the live ones, and swap')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('rebuild'))
    .action(rebuild);

  program
    .command('console')
    .description('print a link that signs you in to the web console')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('console'))
    .action(printConsoleLink);
}

function addPeople(program: Command): void {
  program
    .command('notify')
    .description("tell someone something, by the outbox's rules")
    .argument('[text]', 'what to say, or "-" to read it from standard input')
    .option(
      '--to <name>',
      "a person or a destination (default: the token's person, or the manager)",
    )
    .option('--key <key>', 'say nothing if this key was used in the last 7 days')
    .option('--after <duration>', 'wait this long first, such as 10m')
    .option('--cancel', 'call off what waits under --key, and free the key')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .addHelpText(
      ...examples(
        'notify "the build is done" --key build-412',
        'notify "I am still waiting for you" --key review --after 10m',
        'notify --key review --cancel',
      ),
    )
    .action(notify);

  program
    .command('pair')
    .description('print a one-time code with which someone proves who they are in a chat')
    .argument('[person]', 'a key of "people" (default: the manager)')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('pair', 'pair lee'))
    .action(pair);

  program
    .command('appoint')
    .description('appoint another manager, on the record')
    .argument('<person>')
    .requiredOption('--reason <text>', 'why, for the history of the policy')
    .option('--former-leaves', 'also remove the former manager from the policy')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('appoint lee --reason "The manager is on leave"'))
    .action(appoint);

  const token = program
    .command('token')
    .description("manage people's own API tokens")
    .addHelpText(...examples('token issue lee --scope read', 'token list'));
  token
    .command('issue')
    .description('print a new token for a person')
    .argument('<person>')
    .option('--scope <scope>', '"act", "read" or "agent"', 'act')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .action(issueToken);
  token
    .command('list')
    .description('list the tokens')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .action(listTokens);
  token
    .command('revoke')
    .description('revoke a token')
    .argument('<id>')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .action(revokeToken);
}

function addAgents(program: Command): void {
  program
    .command('mcp')
    .description(
      "serve MCP on stdio, so that an agent can remind, notify and ask its token's person",
    )
    .addHelpText(...examples('mcp'))
    .action(mcp);

  const hook = program
    .command('hook')
    .description('be told in chat when Claude Code or Codex waits for you, and answer from there')
    .addHelpText(...examples('hook install', 'hook install codex --after 5m', 'hook uninstall'));
  hook
    .command('install')
    .description("add Onduty's hooks to the agents' settings on this machine")
    .argument('[agents...]', 'claude-code or codex (default: those that have run here)')
    .option('--person <key>', "whom to tell (default: the token's person, or the manager)")
    .option('--after <duration>', 'how long a session waits before they are told (default: 1m)')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .action(installHooks);
  hook
    .command('uninstall')
    .description('take them out again')
    .argument('[agents...]', 'claude-code or codex (default: both)')
    .option(...JSON_OUTPUT)
    .action(uninstallHooks);
}

function addInquiries(program: Command): void {
  program
    .command('why')
    .description('show what led to a message, task, commitment or approval, and what came of it')
    .argument('<id>')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('why K7M2'))
    .action(why);

  program
    .command('policy')
    .description("work with an employee's policy")
    .command('test')
    .description('show which recent decisions another policy would have changed')
    .argument('[dir-or-code]', "an employee's folder or an approval (default: the pending change)")
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('policy test employees/ada'))
    .action(testPolicy);

  program
    .command('eval')
    .description("rehearse a file of situations with an employee's model, and report the accuracy")
    .argument('[file]', 'a YAML file of situations (default: those that come with Onduty)')
    .requiredOption('--employee <dir>', 'the folder whose model is called')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('eval --employee employees/ada'))
    .action(evaluate);
}
