import { hash } from 'node:crypto';
import { dateOf, dayOf } from '@onduty/budgets';
import type { Employee, Item, OwnPart, Party } from '@onduty/kernel';
import { canSee, scopeOfParty, viewerOfParty } from '@onduty/people';
import { scopeOfCommitment } from '@onduty/reminders';
import { maskSecrets } from '@onduty/secrets';
import type { TaskStatus } from '@onduty/tasks';
import { clip } from '@onduty/text';
import { describeInstant } from '@onduty/time';
import { messages } from './messages/index.js';
import { readerOf } from './parties.js';
import type { RoutineContext, RunMessages } from './processor/context.js';

const QUOTED_CHARACTERS = 120;

/** The employee's own commitments, tasks and spend, as far as the routine's reader may see them. */
export function ownItems(
  { state, routine }: RoutineContext,
  parts: OwnPart[],
  now: number,
): Item[] {
  const reader = readerOf(state, routine);
  if (!reader) return [];
  const keeper = routine.owner?.recipient.person ?? state.config.manager;
  return parts.flatMap((part) => {
    if (part === 'tasks') return taskItems(state, reader, now);
    if (part === 'commitments') return commitmentItems(state, reader, now);
    return keeper === state.config.manager ? spendItem(state, reader, now) : [];
  });
}

function openItem(id: string, title: string, standing: unknown): Item {
  const version = hash('sha256', JSON.stringify(standing), 'base64url').slice(0, 12);
  return { id, title, state: 'open', version };
}

function taskItems(state: Employee, reader: Party, now: number): Item[] {
  const say = messages[reader.recipient.language].run;
  // Those that nobody is owed a report on are subtasks, quiet looks and sources of briefs.
  return [...state.tasks.open]
    .filter(({ commitmentId }) => commitmentId !== undefined)
    .filter(({ requester }) => canSee(state, viewerOfParty(reader), scopeOfParty(requester), now))
    .map(({ taskId, title, status, attempt }) => {
      const progress = attempt?.progress.at(-1)?.text;
      const standing = [standingOf(status, say), ...(progress ? [progress] : [])].join(': ');
      const line = `${clip(title, QUOTED_CHARACTERS)} (${clip(standing, QUOTED_CHARACTERS)})`;
      return openItem(`task/${taskId}`, line, [status, progress]);
    });
}

function standingOf(status: TaskStatus, say: RunMessages): string {
  if (status === 'blocked' || status === 'need_confirmation') return say.taskWaits();
  return status === 'supervising' ? say.taskRuns() : say.taskNotStarted();
}

function commitmentItems(state: Employee, reader: Party, now: number): Item[] {
  const { language, zone } = reader.recipient;
  const say = messages[language].run;
  return [...state.commitments.all.values()]
    .filter(({ taskId }) => taskId === undefined)
    .filter((one) => canSee(state, viewerOfParty(reader), scopeOfCommitment(one), now))
    .sort((one, other) => one.dueAt - other.dueAt)
    .map(({ id, description, dueAt, status }) => {
      const phrase = status === 'overdue' ? say.overdue : say.due;
      const at = describeInstant(dueAt, { now, zone, language });
      // A reminder may hold a code, and a brief goes to a model.
      const title = phrase({ what: clip(maskSecrets(description), QUOTED_CHARACTERS), at });
      return openItem(`commitment/${id}`, title, [status, dueAt]);
    });
}

function spendItem(state: Employee, reader: Party, now: number): Item {
  const date = dateOf(state, now);
  const { tokens } = dayOf(state.usage, date).spent;
  const limit = state.config.budgets.day.tokens;
  const say = messages[reader.recipient.language].run;
  const title = say.spend({ tokens, hasLimit: limit !== undefined, limit: limit ?? 0 });
  return { id: `spend/${date}/${tokens}`, title, figure: tokens };
}
