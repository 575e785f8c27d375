import { TaskState, type Part, type Task } from '@a2a-js/sdk';
import { parseJson } from '@onduty/kernel';
import { mediaTypeOf } from '../output-files.js';
import { fileArtifact, FinalReport, fromReport } from '../report.js';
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

/** Its words, and each of its files. */
function artifactsOf({ name, artifactId, parts }: Task['artifacts'][number]) {
  const title = name || artifactId;
  const files = parts.flatMap(({ content, filename, mediaType }) =>
    content?.$case === 'raw'
      ? fileArtifact({
          name: filename || title,
          mediaType: mediaType.slice(0, 200) || mediaTypeOf(filename),
          data: Buffer.from(content.value).toString('base64'),
        })
      : [],
  );
  const words = parts.filter(({ content }) => content?.$case !== 'raw');
  if (words.length === 0 && files.length > 0) return files;
  return [{ name: title, text: textOfParts(words) }, ...files];
}

/** Undefined while the task is still being worked on. */
export function remoteResultOf(task: Task): Result | undefined {
  const said = textOfParts(task.status?.message?.parts);
  const artifacts = task.artifacts.flatMap(artifactsOf);
  const ended = (how: string) => ({
    ...failed(`The remote agent ${how}. ${said}`.trim()),
    artifacts,
  });

  switch (task.status?.state) {
    case TaskState.TASK_STATE_COMPLETED: {
      const answer = answerOf(
        said || (artifacts[0]?.text ?? '') || 'The remote agent gave no details.',
      );
      return { ...answer, artifacts: [...(answer.artifacts ?? []), ...artifacts] };
    }
    case TaskState.TASK_STATE_INPUT_REQUIRED:
      return { status: 'blocked', summary: said || 'The remote agent needs more to go on.' };
    case TaskState.TASK_STATE_AUTH_REQUIRED:
      // Passing this on as a question would invite someone to paste a secret into a chat.
      return { ...ended('needs credentials that it does not have'), retryable: false };
    case TaskState.TASK_STATE_FAILED:
      return { ...ended('failed'), retryable: said === '' };
    case TaskState.TASK_STATE_REJECTED:
      return { ...ended('rejected the task'), retryable: false };
    case TaskState.TASK_STATE_CANCELED:
      return ended('cancelled the task');
    default:
      return undefined;
  }
}
