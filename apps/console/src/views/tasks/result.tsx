import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/client.js';
import { useViewer } from '../../api/hooks.js';
import type { Task } from '../../api/routes.js';
import { t } from '../../language.js';
import { Download } from '../../parts/download.js';
import { Section } from '../../parts/page.js';
import { Failure, Loaded, Loading, Note } from '../../parts/states.js';
import { Message, Text, Verbatim } from '../../parts/text.js';
import { Difference } from './difference.js';
import { isOpen } from './words.js';

type Artifact = NonNullable<Task['conclusion']>['artifacts'][number];

interface ArtifactProps {
  taskId: string;
  artifact: Artifact;
}

const isPatch = ({ name, ref }: Artifact) => name.endsWith('.patch') && ref !== undefined;

/** A task's conclusion, or for a subtask, what its last attempt came to. */
export function Result({ task }: { task: Task }) {
  const { conclusion, attempts } = task;
  const last = attempts.at(-1)?.result;
  const summary = conclusion?.result_summary ?? last?.summary;
  if (isOpen(task) || summary === undefined) return null;

  const risks = conclusion?.risk_and_followups ?? last?.risks ?? [];
  const artifacts = conclusion?.artifacts ?? last?.artifacts ?? [];
  return (
    <Section title={t.tasks.result()}>
      <div className="card stack">
        {conclusion?.answer && <Message>{conclusion.answer}</Message>}
        <Message>{summary}</Message>
        {risks.map((risk, index) => (
          <Note key={index} tone="warn">
            <Text>{risk}</Text>
          </Note>
        ))}
        {artifacts
          .filter((artifact) => !isPatch(artifact))
          .map((artifact, index) => (
            <ArtifactFile key={index} taskId={task.id} artifact={artifact} />
          ))}
      </div>
    </Section>
  );
}

/** What a coding agent has changed, as of the last time that it stopped, even if only to ask. */
export function Changed({ task }: { task: Task }) {
  const patches = [task, ...task.subtasks].flatMap(
    ({ attempts }) =>
      attempts.findLast(({ result }) => result)?.result?.artifacts.filter(isPatch) ?? [],
  );
  if (patches.length === 0) return null;
  return (
    <Section title={isOpen(task) ? t.tasks.difference.soFar() : t.tasks.difference.title()}>
      <div className="card stack">
        {patches.map((artifact, index) => (
          <Patch key={index} taskId={task.id} artifact={artifact} />
        ))}
      </div>
    </Section>
  );
}

function useWhole({ taskId, artifact: { ref = '' } }: ArtifactProps, isWanted: boolean) {
  const { access } = useViewer();
  return useQuery({
    queryKey: [access.employee, 'artifact', ref],
    queryFn: () => call(access, 'GET /tasks/{id}/artifacts/{ref}', { params: { id: taskId, ref } }),
    enabled: isWanted && ref !== '',
    // Its name is the digest of its content.
    staleTime: 'static',
  });
}

function DownloadOf({ taskId, artifact: { name, ref = '' } }: ArtifactProps) {
  return (
    <Download name={name} route="GET /tasks/{id}/artifacts/{ref}" params={{ id: taskId, ref }} />
  );
}

function Patch(props: ArtifactProps) {
  return (
    <>
      <Loaded read={useWhole(props, true)}>{(patch) => <Difference patch={patch} />}</Loaded>
      <div>
        <DownloadOf {...props} />
      </div>
    </>
  );
}

function ArtifactFile(props: ArtifactProps) {
  const { name, text, file } = props.artifact;
  const [isOpened, setOpened] = useState(false);
  const whole = useWhole(props, isOpened);
  const download = file && <DownloadOf {...props} />;
  if (download && text === '') return download;
  return (
    <details onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
      <summary>{name}</summary>
      {download}
      {whole.error && <Failure error={whole.error} retry={() => void whole.refetch()} />}
      {whole.isLoading ? <Loading /> : <Verbatim>{whole.data ?? text}</Verbatim>}
    </details>
  );
}
