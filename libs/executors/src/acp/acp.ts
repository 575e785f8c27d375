import { parseJson, type Language } from '@onduty/kernel';
import { isConfining } from '@onduty/sandbox';
import { clip } from '@onduty/text';
import type { Execution } from '../attempt.js';
import { fileArtifact, FinalReport, fromReport } from '../report.js';
import { failed, type Result } from '../result.js';
import { messageOf } from '../text.js';
import { Approvals } from './approvals.js';
import { commandIn } from './calls.js';
import { confined } from './commands.js';
import { nameOfSession, SessionFolder } from './folder.js';
import { messages } from './messages/index.js';
import { preparePlace, type AcpRunner } from './place.js';
import { PRESETS } from './presets.js';
import { needsWiderSandbox } from './program.js';
import { instructionsIn, partsFor } from './prompt.js';
import { endsInQuestion } from './question.js';
import { runOutside } from './run-tool.js';
import { ToolServer } from './tool-server.js';
import { Turn, type Ending } from './turn.js';
import type { Work } from './work.js';
import { Git, type Difference } from './worktree.js';

const MAX_STARTS = 50;
const SUBJECT_CHARACTERS = 72;

/** One attempt by a coding agent, which goes on from whatever its session's folder holds. */
export async function runAcp(
  runner: AcpRunner,
  attempt: Execution,
  directory: string,
): Promise<Result> {
  const { assignment, options, signal } = attempt;
  const { session, contract } = assignment;
  if (!session) throw new Error('The assignment has no session.');
  const name = nameOfSession(assignment, session.id);
  const tools = await ToolServer.open(name, signal);
  try {
    const folder = await SessionFolder.open(name, session.hasBegun, options.env);
    folder.saved.employee = assignment.employee;
    folder.saved.person = contract.input_context.requester?.id;
    const git = new Git(attempt, folder.tree, directory);
    const place = await preparePlace(runner, attempt, folder, { git, branch: `onduty/${name}` });
    const { worktree } = folder.saved;
    const [subject = ''] = attempt.mask(contract.delegated_goal).trim().split('\n');
    const commit = async () => worktree && git.commit(worktree, clip(subject, SUBJECT_CHARACTERS));
    const approvals = new Approvals(session.answers, contract.input_context.notes, folder);
    const work = { runner, attempt, directory, folder, place, approvals, tools, commit };
    // A check runs what the agent wrote, such as its tests.
    attempt.checkedIn = confined(runner, attempt, place);

    const result = await converse(work, session.language).catch((error: unknown) =>
      failed(messageOf(signal.aborted ? signal.reason : error)),
    );
    if (!worktree) return result;
    try {
      await commit();
      return withDifference(result, await git.difference(worktree), session.language);
    } catch (error) {
      const risk = messages[session.language].notCommitted({
        tree: folder.tree,
        why: messageOf(error),
      });
      return { ...result, risks: [risk, ...(result.risks ?? [])] };
    }
  } finally {
    await tools.close();
  }
}

async function converse(work: Work, language: Language): Promise<Result> {
  const { runner, attempt, approvals, folder, place } = work;
  let widenedFor;
  for (const answer of approvals.news) {
    if (answer.answer === 'refused' || approvals.outcomeOf(answer) !== undefined) continue;
    attempt.signal.throwIfAborted();
    const command = commandIn(answer.call);
    if (command !== undefined) await runOutside(work, command, answer, attempt.signal);
    else if (needsWiderSandbox(answer.call) && isConfining(attempt.confinement))
      widenedFor = answer.call;
  }

  const names = runner.preset ? PRESETS[runner.preset].instructions : [];
  const instructions = await instructionsIn(place, names);
  const setting = { isWorktree: folder.saved.worktree !== undefined, instructions };
  const risks = new Set<string>();
  for (let starts = 0; starts < MAX_STARTS; starts++) {
    const turn: Turn = new Turn(work, widenedFor);
    const ending = await turn.take(partsFor(attempt.assignment, approvals, setting));
    if (turn.hasLostSession) risks.add(messages[language].newSession());
    if (ending.kind !== 'restart') {
      const result = resultOf(ending, language);
      return { ...result, risks: [...risks, ...(result.risks ?? [])] };
    }
    ({ widenedFor } = ending);
  }
  return failed(`Stopped after it had gone in and out of its sandbox ${MAX_STARTS} times.`);
}

function resultOf(ending: Exclude<Ending, { kind: 'restart' }>, language: Language): Result {
  switch (ending.kind) {
    case 'approval':
      return { status: 'suspended', summary: 'Waiting for an approval.', call: ending.call };
    case 'question':
      return { status: 'blocked', summary: ending.text };
    case 'stopped':
      return failed(ending.why);
    case 'said': {
      const { text, reason } = ending;
      if (reason !== 'end_turn')
        return failed(`The agent stopped early (${reason}). ${text}`.trim());
      const report = parseJson(text, FinalReport);
      if (report) return fromReport(report);
      const summary = text || messages[language].saidNothing();
      return { status: endsInQuestion(text) ? 'blocked' : 'completed', summary };
    }
  }
}

/** The branch comes first in a summary, since chat shows only the beginning. */
function withDifference(result: Result, difference: Difference, language: Language): Result {
  const { patch, ...totals } = difference;
  const { branch, files } = totals;
  const say = messages[language];
  const line = files > 0 ? say.changed(totals) : say.unchanged({ branch });
  const name = `${branch.replaceAll('/', '-')}.patch`;
  const data = patch?.toString('base64');
  const patches = data ? [fileArtifact({ name, mediaType: 'text/x-diff', data })] : [];
  const isPaused = result.status === 'blocked' || result.status === 'suspended';
  return {
    ...result,
    ...(isPaused ? { nextAction: line } : { summary: `${line}\n${result.summary}` }),
    artifacts: [...patches, ...(result.artifacts ?? [])],
    risks: [...(result.risks ?? []), ...(patch ? [] : [`${name} was not kept: it is too large.`])],
  };
}
