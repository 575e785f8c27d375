import { findParticipant } from '@onduty/conversations';
import { offerOf, saying } from '@onduty/delivery';
import type { Action, Employee, Turn } from '@onduty/kernel';
import {
  asksSomething,
  asksToKeepBack,
  readTaskRemark,
  readYesOrNo,
  saysOnlyDone,
  type Utterance,
} from '@onduty/language';
import { isSamePerson } from '@onduty/people';
import { commitmentsOf, readersOfResult, type RelayAnswer } from '@onduty/reminders';
import { maskSecrets } from '@onduty/secrets';
import { wasDoneBy } from '../lifecycle/colleagues.js';
import type { Task } from '../state.js';

/** What comes this soon after a result may be the rest of it. */
const AFTERTHOUGHT_MS = 3 * 60_000;

/**
 * The rest of a colleague's answer, whose first line has ended their task. As with that line, it
 * goes unasked only if it quotes the request.
 */
export function laterLines(
  state: Employee,
  turn: Turn,
  burst: Utterance[],
  isRequest: (text: string) => boolean,
): RelayAnswer | undefined {
  const done = tasksDoneBy(state, turn.speaker.person);
  if (done.length === 0) return undefined;
  const lines = burst.map(({ text }) => text).filter(tellsMore);
  if (lines.length === 0 || lines.some(asksToKeepBack)) return undefined;

  const quoted = done.find(({ attempt }) =>
    burst.every(({ about }) => about.length === 1 && about[0] === attempt?.commitmentId),
  );
  if (quoted) return { actions: [adding(quoted, lines)] };
  const isOther = ({ text, about }: Utterance) =>
    about.length > 0 || asksSomething(text) || isRequest(text);
  if (burst.some(isOther) || owesAnotherAnswer(state, turn)) return undefined;

  const task = done.at(-1);
  if (!task || (burst[0]?.sentAt ?? 0) - task.movedAt > AFTERTHOUGHT_MS) return undefined;

  const all = [...linesOffered(state, turn, task), ...lines];
  const offer = offerOf(state, turn, [
    {
      action: adding(task, all),
      words: maskSecrets(all.join('\n')),
      readers: [readersOfResult(state, task.requester, turn.speaker)],
    },
  ]);
  return { actions: [saying(offer.question)], offer };
}

/** For somebody else, the latest last. */
function tasksDoneBy(state: Employee, person: string): Task[] {
  const { config, tasks } = state;
  if (!Object.values(config.executors).some(({ runner }) => runner.kind === 'human')) return [];
  const isOwn = ({ requester }: Task) =>
    !requester.address.group && isSamePerson(config, person, requester.recipient.person);
  return [...tasks.all.values()]
    .filter((task) => wasDoneBy(state, task, person) && !isOwn(task))
    .sort((one, other) => one.movedAt - other.movedAt);
}

/** What they have been shown, and have not yet said yes to. */
function linesOffered(state: Employee, { address, speaker }: Turn, { taskId }: Task): string[] {
  const [shown] = findParticipant(state, address, speaker.person)?.offer?.actions ?? [];
  if (shown?.type !== 'UPDATE_TASK' || shown.taskId !== taskId) return [];
  return shown.change.kind === 'answer' ? [shown.change.words] : [];
}

function tellsMore(text: string): boolean {
  // A line that opens with "also" is read as a steer.
  const isRemark = (readTaskRemark(text) ?? 'steer') !== 'steer';
  return !isRemark && !readYesOrNo(text) && !saysOnlyDone(text);
}

function owesAnotherAnswer(state: Employee, { address, speaker }: Turn): boolean {
  const { askedByModel, dialogue } = findParticipant(state, address, speaker.person) ?? {};
  return (
    askedByModel !== undefined ||
    (dialogue?.questions?.length ?? 0) > 0 ||
    commitmentsOf(state.commitments, [speaker.person]).some(
      ({ owner, told, answered }) => owner.person === speaker.person && told && !answered,
    )
  );
}

function adding({ taskId }: Task, lines: string[]): Action {
  const words = maskSecrets(lines.join('\n'));
  return { type: 'UPDATE_TASK', taskId, change: { kind: 'answer', words } };
}
