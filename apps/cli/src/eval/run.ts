import { toolNameOf, type Rehearsal } from '@onduty/employee';
import type { Action, Ask, ModelConfig, Spend } from '@onduty/kernel';
import { rehearse, type ModelAccess } from '@onduty/loop';
import { readersOf } from './readers.js';
import { stage } from './stage.js';
import type { Expectation, Situation, Suite } from './suite.js';

export interface Result {
  name: string;
  message: string;
  /** `rules` if no call was made. */
  by: 'model' | 'rules';
  /** How it differs from what was expected. Empty for a pass. */
  faults: string[];
  /** Absent when the model gave nothing that could be used. */
  got?: Rehearsal;
  calls: number;
  spent: Spend;
}

export async function runSituation(
  suite: Suite,
  situation: Situation,
  model: ModelConfig,
  access: ModelAccess,
  folder: string,
): Promise<Result> {
  let calls = 0;
  const ask: Ask = async (...request) => {
    const made = await access.ask(...request);
    calls += made.length;
    return made;
  };
  const staged = stage(suite, situation, model);
  const readers = readersOf(suite, situation, staged, folder);
  const { history, message } = staged;
  const { rehearsal, spent, problems } = await rehearse(history.state, message, {
    ...access,
    ask,
    readers,
  });

  const by = calls > 0 ? 'model' : 'rules';
  const result = { name: situation.name, message: situation.message, by, calls, spent } as const;
  // The apology or the silence that follows a failure could otherwise pass for a decision.
  const failed = problems.length > 0 && rehearsal.verdict !== 'refused';
  return failed
    ? { ...result, faults: [...new Set(problems)].map((problem) => `no usable answer: ${problem}`) }
    : { ...result, faults: [...faultsIn(rehearsal, situation.expect)], got: rehearsal };
}

function* faultsIn(got: Rehearsal, expected: Expectation): Generator<string> {
  const actions = got.actions.flatMap((action): Action[] =>
    action.type === 'REQUEST_APPROVAL' ? [action, action.action] : [action],
  );
  const names = actions.map(toolNameOf);
  const executors = actions.flatMap(executorsOf);
  const lookups = got.lookups.map(({ tool }) => tool);
  const said = actions.flatMap((action) => ('content' in action ? action.content : [])).join('\n');

  if (!expected.decision.includes(got.decision)) {
    yield `decision: expected ${expected.decision.join(' or ')}, got ${got.decision}`;
  }
  if (expected.action && !names.includes(expected.action)) {
    yield `action: expected ${expected.action}, got ${names.join(', ') || 'none'}`;
  }
  if (expected.executor && !executors.includes(expected.executor)) {
    yield `executor: expected ${expected.executor}, got ${executors.join(', ') || 'none'}`;
  }
  if (expected.lookup && !expected.lookup.some((tool) => lookups.includes(tool))) {
    yield `lookup: expected ${expected.lookup.join(' or ')}, got ${lookups.join(', ') || 'none'}`;
  }
  if (
    expected.says &&
    !expected.says.some((words) => said.toLowerCase().includes(words.toLowerCase()))
  ) {
    yield `says: expected ${expected.says.join(' or ')}, got ${JSON.stringify(said)}`;
  }
  if (!expected.verdict.includes(got.verdict)) {
    yield `verdict: expected ${expected.verdict.join(' or ')}, got ${got.verdict} (${got.rule})`;
  }
}

function executorsOf(action: Action): string[] {
  if (action.type !== 'CREATE_TASK') return [];
  return [action, ...(action.subtasks ?? [])].flatMap(({ executor }) => executor ?? []);
}
