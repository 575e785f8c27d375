import type { ReleasePreview } from '@onduty/archive';
import { clip } from '@onduty/text';
import { indented, section } from './terminal.js';

const MOST_LISTED = 20;
const MOST_CHARACTERS = 80;

export function describePreview(preview: ReleasePreview): string[] {
  const { employee, halted, paused, messages, timers, approvals, routines, undecided } = preview;
  if (halted !== undefined) return ['', `${employee} is halted, and will do nothing: ${halted}`];

  const task = ({ id, title }: { id: string; title: string }) => `${id}: ${excerpt(title)}`;
  const lines = [
    ...shortList(
      'Messages that go out, and may have gone already',
      messages.map(({ to, where, text }) => `to ${to} in ${where}: ${excerpt(text)}`),
    ),
    ...shortList(
      'Timers that are overdue, and fire at once',
      timers.map(({ dueAt, purpose, about }) => `${dueAt} ${purpose}: ${excerpt(about)}`),
    ),
    ...shortList(
      'Approvals that are open, and may have been answered since',
      approvals.map(
        ({ code, approvers, expiresAt }) =>
          `${code}, for ${approvers.join(', ')}, until ${expiresAt}`,
      ),
    ),
    ...shortList(
      'Tasks that write and are unknown, so a person is asked before they run',
      preview.unknownTasks.map(task),
    ),
    ...shortList('Tasks that only read, and run again', preview.repeatedTasks.map(task)),
    ...shortList('Routines whose run goes on, and may have ended already', routines.running),
    ...shortList('Routines that skip what has fallen due', routines.skipped),
    ...shortList('Watches and diaries, which may repeat their news', routines.polled),
    ...(undecided > 0 ? [`Inputs that are acted on, and may have been already: ${undecided}`] : []),
  ];
  const heading = `${employee}${paused ? ', which is also paused,' : ''} on release:`;
  return ['', heading, ...indented(lines.length > 0 ? lines : ['Nothing is waiting.'])];
}

function shortList(heading: string, lines: string[]): string[] {
  const unlisted = lines.length - MOST_LISTED;
  const rest = unlisted > 0 ? [`and ${unlisted} more, which --json lists`] : [];
  return section(`${heading}:`, [...lines.slice(0, MOST_LISTED), ...rest]);
}

/** Quoted and on one line, so that somebody's words cannot pass for the program's. */
function excerpt(text: string): string {
  return JSON.stringify(clip(text, MOST_CHARACTERS));
}
