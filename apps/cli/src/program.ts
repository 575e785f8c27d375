import { Command } from 'commander';
import { addRecoveryCommands } from './commands/recovery.js';
import { lazy } from './lazy.js';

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
    .action(lazy(() => import('./commands/init.js'), 'init'));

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
    .action(lazy(() => import('./commands/doctor.js'), 'doctor'));

  program
    .command('schema')
    .description('print the JSON Schema of employee.yaml, for editors')
    .option('--markdown', 'print it as a reference to read')
    .addHelpText(...examples('schema > employees/employee.schema.json'))
    .action(lazy(() => import('./commands/schema.js'), 'printSchema'));

  program
    .command('import')
    .description("make employees from another product's configuration")
    .command('openclaw')
    .description('turn OpenClaw agents into employees and executors')
    .argument('<path>', 'openclaw.json, its folder, or a YAML list of agents')
    .option('--out <dir>', 'where the folders go (default: the employees directory)')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('import openclaw ~/.openclaw'))
    .action(lazy(() => import('./commands/import.js'), 'importOpenClaw'));
}

function addRunning(program: Command): void {
  program
    .command('start')
    .description('run every service in one process, with embedded servers unless others are named')
    .option('--employee <id>', 'the employee to chat with (default: the first)')
    .option('--no-chat', 'open no chat, even on a terminal')
    .addHelpText(...examples('start', 'start --no-chat'))
    .action(lazy(() => import('./commands/start.js'), 'start'));

  program
    .command('worker')
    .description("run one pool's tasks on this machine, connecting outward only")
    .option('--pool <name>', 'the pool to serve (default: ONDUTY_POOL, or "default")')
    .option('--port <port>', 'answer /healthz, /readyz and /metrics on this port')
    .option('--print-url', "only print the pool's URL on the embedded NATS")
    .addHelpText(...examples('worker --pool laptop'))
    .action(lazy(() => import('./commands/worker.js'), 'worker'));

  program
    .command('apply')
    .description("submit an employee's folder, or a directory of them, to a running installation")
    .argument('<dir>')
    .option('--prune', 'also retire the employees that have no folder there')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('apply employees/ada', 'apply employees --prune'))
    .action(lazy(() => import('./commands/apply.js'), 'apply'));

  program
    .command('retire')
    .description('call off all that an employee has open, and take nothing more for it')
    .argument('<id>')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('retire ada'))
    .action(lazy(() => import('./commands/retire.js'), 'retire'));

  program
    .command('rebuild')
    .description('rebuild the Postgres projections from the log, beside the live ones, and swap')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('rebuild'))
    .action(lazy(() => import('./commands/rebuild.js'), 'rebuild'));

  program
    .command('console')
    .description('print a link that signs you in to the web console')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('console'))
    .action(lazy(() => import('./commands/console.js'), 'printConsoleLink'));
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
    .action(lazy(() => import('./commands/notify.js'), 'notify'));

  program
    .command('pair')
    .description('print a one-time code with which someone proves who they are in a chat')
    .argument('[person]', 'a key of "people" (default: the manager)')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('pair', 'pair lee'))
    .action(lazy(() => import('./commands/pair.js'), 'pair'));

  program
    .command('appoint')
    .description('appoint another manager, on the record')
    .argument('<person>')
    .requiredOption('--reason <text>', 'why, for the history of the policy')
    .option('--former-leaves', 'also remove the former manager from the policy')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('appoint lee --reason "The manager is on leave"'))
    .action(lazy(() => import('./commands/appoint.js'), 'appoint'));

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
    .action(lazy(() => import('./commands/token.js'), 'issueToken'));
  token
    .command('list')
    .description('list the tokens')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .action(lazy(() => import('./commands/token.js'), 'listTokens'));
  token
    .command('revoke')
    .description('revoke a token')
    .argument('<id>')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .action(lazy(() => import('./commands/token.js'), 'revokeToken'));
}

function addAgents(program: Command): void {
  program
    .command('mcp')
    .description(
      "serve MCP on stdio, so that an agent can remind, notify and ask its token's person",
    )
    .addHelpText(...examples('mcp'))
    .action(lazy(() => import('./commands/mcp.js'), 'mcp'));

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
    .action(lazy(() => import('./commands/hook.js'), 'installHooks'));
  hook
    .command('uninstall')
    .description('take them out again')
    .argument('[agents...]', 'claude-code or codex (default: both)')
    .option(...JSON_OUTPUT)
    .action(lazy(() => import('./commands/hook.js'), 'uninstallHooks'));
}

function addInquiries(program: Command): void {
  program
    .command('why')
    .description('show what led to a message, task, commitment or approval, and what came of it')
    .argument('<id>')
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('why K7M2'))
    .action(lazy(() => import('./commands/why.js'), 'why'));

  program
    .command('policy')
    .description("work with an employee's policy")
    .command('test')
    .description('show which recent decisions another policy would have changed')
    .argument('[dir-or-code]', "an employee's folder or an approval (default: the pending change)")
    .option(...EMPLOYEE)
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('policy test employees/ada'))
    .action(lazy(() => import('./commands/policy.js'), 'testPolicy'));

  program
    .command('eval')
    .description("rehearse a file of situations with an employee's model, and report the accuracy")
    .argument('[file]', 'a YAML file of situations (default: those that come with Onduty)')
    .requiredOption('--employee <dir>', 'the folder whose model is called')
    .option(...JSON_OUTPUT)
    .addHelpText(...examples('eval --employee employees/ada'))
    .action(lazy(() => import('./commands/eval.js'), 'evaluate'));
}
