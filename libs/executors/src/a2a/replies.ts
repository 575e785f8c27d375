import { TaskState, type Part, type Task } from '@a2a-js/sdk';
import { parseJson } from '@onduty/kernel';
import { FinalReport, fromReport } from '../report.js';
import { failed, type Result } from '../result.js';

export function textOfParts(parts: Part[] = []): string {
  const texts = parts.map(({ content, filename }) => {
    if (content?.$case === 'data') return JSON.stringify(content.value);
    if (content?.$case === 'raw') return `(the file ${filename} was left out)`;
    return content?.value ?? '';
  });
  return texts.join('\n').trim();
}

/** An agent that knows the contract may answer with a report. */
export function answerOf(text: string): Result {
  const report = parseJson(text, FinalReport);
  return report ? fromReport(report) : { status: 'completed', summary: text };
}

/** Undefined while the task is still being worked on. */
export function remoteResultOf(task: Task): Result | undefined {
  const said = textOfParts(task.status?.message?.parts);
  const artifacts = task.artifacts.map(({ name, artifactId, parts }) => ({
    name: name || artifactId,
    text: textOfParts(parts),
  }));
  const ended = (how: string) => ({
    ...failed(`The remote agent ${how}. ${said}`.trim()),
    artifacts,
  });

  switch (task.status?.state) {
    case TaskState.TASK_STATE_COMPLETED: {
      const answer = answerOf(said || (artifacts[0]?.text ?? 'The remote agent gave no details.'));
      return { ...answer, artifacts: [...(answer.artifacts ?? []), ...artifacts] };
    }
    case TaskState.TASK_STATE_INPUT_REQUIRED:
      return { status: 'blocked', summary: said || 'The remote agent needs more to go on.' };
    case TaskState.TASK_STATE_AUTH_REQUIRED:
      // Passing this on as a question would invite someone to paste a secret into a chat.
      return ended('needs credentials that it does not have');
    case TaskState.TASK_STATE_FAILED:
      return ended('failed');
    case TaskState.TASK_STATE_REJECTED:
      return ended('rejected the task');
    case TaskState.TASK_STATE_CANCELED:
      return ended('cancelled the task');
    default:
      return undefined;
  }
}
