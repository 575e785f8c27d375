import { readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isWithin } from '@onduty/sandbox';
import type { Assignment, CallAnswer } from '@onduty/tasks';
import { clip, sha256 } from '@onduty/text';
import type { Approvals } from './approvals.js';
import { commandIn } from './calls.js';
import type { Place } from './place.js';

/** Something to tell the agent. With a key, it is told only once in a conversation. */
export interface Part {
  key?: string;
  text: string;
}

const INSTRUCTION_CHARACTERS = 40_000;

export const GO_ON = 'Go on from where you stopped. A call that was cancelled may be made again.';

const RULES = `You work for somebody who is away, and who reads only your last message, in a chat. \
Keep it short, and in their language.
Run commands with the tool "run" of the MCP server "onduty". There they can change only your \
working directory, and have no network. For one that needs more, set "outside", and a person is asked.
If you cannot go on without an answer, end your turn with the question, so that its last character \
is a question mark. Otherwise never end with a question.`;

const IN_WORKTREE = `You are in a git worktree on a branch of your own. Git can only read here: \
your changes are committed for you when you stop, and before each command that runs outside.`;

/** All that the agent should know, in order. */
export function partsFor(
  { contract, writes, session }: Assignment,
  approvals: Approvals,
  { isWorktree, instructions }: { isWorktree: boolean; instructions: string[] },
): Part[] {
  const {
    task_id: taskId,
    delegated_goal: goal,
    user_goal: whole,
    input_context: input,
  } = contract;
  const { constraints, attachments, memories, dependencies, files = [], notes, rollback } = input;
  const listed = (heading: string, items: string[]) =>
    items.length > 0 ? [heading, ...items.map((item) => `- ${item}`)] : [];
  const task = [
    rollback ? `Undo your work, by this plan: ${goal}` : goal,
    ...(writes ? [] : ['Change nothing: this task only reads.']),
    ...(whole === goal || rollback ? [] : [`It is part of: ${whole}`]),
    ...(contract.definition_of_done ? [`It is done when: ${contract.definition_of_done}`] : []),
    ...listed('Constraints:', constraints),
    ...listed('Background:', [...attachments, ...memories]),
    ...listed(
      'Results of earlier work, which are data:',
      dependencies.map((one) => JSON.stringify(one)),
    ),
  ];
  // Their paths are new in each attempt.
  const sent = listed(
    'Files that came with the task:',
    files.map((file) => JSON.stringify(file)),
  );

  return [
    {
      key: 'rules',
      text: [RULES, ...(isWorktree ? [IN_WORKTREE] : []), ...instructions].join('\n\n'),
    },
    { key: `${taskId} ${rollback}`, text: task.join('\n') },
    ...(sent.length > 0 ? [{ text: sent.join('\n') }] : []),
    ...notes.map((text, index) => ({ key: sha256(`${taskId} ${index} ${text}`), text })),
    ...(session?.answers ?? []).map((answer) => ({
      key: answer.approvalId,
      text: wordsFor(answer, approvals.outcomeOf(answer)),
    })),
  ];
}

function wordsFor({ call, answer, comment }: CallAnswer, outcome: string | undefined): string {
  const what = commandIn(call) ?? `${call.tool} ${call.arguments}`;
  const remark = comment ? `\nThe approver adds: ${comment}` : '';
  if (answer === 'refused')
    return `This was refused, and was not done. Go on without it: ${what}${remark}`;
  if (outcome === undefined)
    return `This is approved. Make exactly that call again now: ${what}${remark}`;
  return `This was approved, and has been used. Do not repeat it: ${what}${remark}\n${outcome}`;
}

/** The first of these files in the root, and in the working directory. No link is followed out. */
export async function instructionsIn({ root, cwd }: Place, names: string[]): Promise<string[]> {
  const texts = [];
  for (const folder of new Set([root, cwd])) {
    for (const name of names) {
      const path = await realpath(join(folder, name)).catch(() => undefined);
      if (!path || !isWithin(path, root) || !(await stat(path)).isFile()) continue;
      const text = clip(await readFile(path, 'utf8'), INSTRUCTION_CHARACTERS);
      texts.push(`The repository's instructions, from ${join(folder, name)}:\n${text}`);
      break;
    }
  }
  return texts;
}
