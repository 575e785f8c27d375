import { ConfigError } from '@onduty/config';
import { expect, it } from 'vitest';
import { UnreachableError } from './errors.js';
import { exitCodeOf } from './exit.js';
import { createProgram } from './program.js';

/** These run until they are stopped, or print JSON anyway. */
const WITHOUT_A_RESULT = ['start', 'worker', 'mcp', 'schema'];

function leavesOf(command) {
  return command.commands.length === 0 ? [command] : command.commands.flatMap(leavesOf);
}

function helpOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help;
}

it('has examples and --json for every command', () => {
  const program = createProgram();
  const commands = leavesOf(program);
  const hasExamples = (command) =>
    [command, command.parent].some((one) => one !== program && /Examples?:/.test(helpOf(one)));
  const names = (lacking) => commands.filter(lacking).map((command) => command.name());

  expect(names((command) => !hasExamples(command))).toEqual([]);
  expect(names((command) => !helpOf(command).includes('--json')).sort()).toEqual(
    WITHOUT_A_RESULT.sort(),
  );
});

it.each([
  ['dance'],
  ['notify'],
  ['notify', 'x', '--after', 'soon'],
  ['notify', '--cancel'],
  ['retire'],
])('exits with 2 for %s %s', async (...args) => {
  const program = createProgram();
  for (const command of [program, ...leavesOf(program)])
    command.configureOutput({ writeErr: () => {} });
  expect(await program.parseAsync(args, { from: 'user' }).catch(exitCodeOf)).toBe(2);
});

it('tells a wrong file from an absent server and from any other failure', () => {
  expect([new ConfigError(''), new UnreachableError(), new Error()].map(exitCodeOf)).toEqual([
    2, 3, 1,
  ]);
});
