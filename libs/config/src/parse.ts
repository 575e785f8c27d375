import type { z } from 'zod';
import { ConfigError } from './config-error.js';
import {
  checkChannels,
  checkListening,
  checkPolicy,
  checkTranscription,
  type Problem,
} from './cross-checks.js';
import { employee } from './schema/employee.js';
import { checkRoutines } from './routine-checks.js';
import type { Path } from './schema/section.js';
import { parseYaml, type YamlFile } from './yaml-file.js';

const MAX_PROBLEMS_SHOWN = 10;

/** Reads the text of an `employee.yaml`. `file` only names it in messages. */
export function parseEmployee(file: string, source: string): z.output<typeof employee> {
  const yaml = parseYaml(file, source);
  const { data: config, error } = employee.safeParse(yaml.value);
  if (error) throw refusal(yaml, error.issues.flatMap(problemsOf));

  const problems = [
    ...checkPolicy(config, config.model),
    ...checkListening(config),
    ...checkTranscription(config),
    ...checkChannels(config),
    ...checkRoutines(config),
  ];
  if (problems.length > 0) {
    const located = problems.map(({ path, message }) => ({ path: asTyped(yaml, path), message }));
    throw refusal(yaml, located);
  }

  return config;
}

function refusal(yaml: YamlFile, problems: Problem[]): ConfigError {
  const lines = problems
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map(({ path, message }) => `${yaml.locate(path)}: ${message}`);
  if (problems.length > lines.length) lines.push(`and ${problems.length - lines.length} more`);
  return new ConfigError(lines.join('\n'));
}

/** From where the log holds a key to where the file has it. */
function asTyped(yaml: YamlFile, path: Path): Path {
  if (path[0] === 'allowAgents') return ['subagents', ...path];
  if (path[0] === 'executors' && path[2] === 'runner') return path.toSpliced(2, 1);
  const isSoleOperation = path[2] === 'operations' && !yaml.has(path.slice(0, 3));
  return isSoleOperation ? path.toSpliced(2, 2) : path;
}

function problemsOf(issue: z.core.$ZodIssue): Problem[] {
  switch (issue.code) {
    case 'unrecognized_keys': {
      // A section gives one line of message for each key.
      const messages = issue.message.split('\n');
      return issue.keys.map((key, index) => ({
        path: [...issue.path, key],
        message: messages[index] ?? issue.message,
      }));
    }
    case 'invalid_key':
      return issue.issues.map(({ message }) => ({ path: issue.path, message }));
    default:
      return [issue];
  }
}
