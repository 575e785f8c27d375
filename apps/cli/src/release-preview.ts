import type { Preview } from '@onduty/archive';
import { clip } from '@onduty/speech';
import { indented } from './terminal.js';

const MOST_LISTED = 20;
const MOST_CHARACTERS = 80;

export function describePreview(preview: Preview): string[] {
  const { employee, halted, paused, messages, timers, approvals, routines, undecided } = preview;
  if (halted !== undefined) return ['', `${employee} is halted, and will do nothing: ${halted}`];

  const task = ({ id, title }: { id: string; title: string }) => `${id}: ${excerpt(title)}`;
  const lines = [
    ...section(
      'Messages that go out, and may have gone already',
      messages.map(({ to, where, text }) => `to ${to} in ${where}: ${excerpt(text)}`),
    ),
    ...section(
      'Timers that are overdue, and fire at once',
      timers.map(({ dueAt, purpose, about }) => `${dueAt} ${purpose}: ${excerpt(about)}`),
    ),
    ...section(
      'Approvals that are open, and may have been answered since',
      approvals.map(
        ({ code, approvers, expiresAt }) =>
          `${code}, for ${approvers.join(', ')}, until ${expiresAt}`,
      ),
    ),
    ...section(
      'Tasks that write and are unknown, so a person is asked before they run',
      preview.unknownTasks.map(task),
    ),
    ...section('Tasks that only read, and run again', preview.repeatedTasks.map(task)),
    ...section('Routines whose run goes on, and may have ended already', routines.running),
    ...section('Routines that skip what has fallen due', routines.skipped),
    ...section('Watches and diaries, which may repeat their news', routines.polled),
    ...(undecided > 0 ? [`Inputs that are acted on, and may have been already: ${undecided}`] : []),
  ];
  const heading = `${employee}${paused ? ', which is also paused,' : ''} on release:`;
  return ['', heading, ...indented(lines.length > 0 ? lines : ['Nothing is waiting.'])];
}

function section(heading: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  const unlisted = lines.length - MOST_LISTED;
  const rest = unlisted > 0 ? [`and ${unlisted} more, which --json lists`] : [];
  return [`${heading}:`, ...indented([...lines.slice(0, MOST_LISTED), ...rest])];
}

/** Quoted and on one line, so that somebody's words cannot pass for the program's. */
function excerpt(text: string): string {
  return JSON.stringify(clip(text, MOST_CHARACTERS));
}
