import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/client.js';
import { useViewer } from '../../api/hooks.js';
import type { Task } from '../../api/routes.js';
import { t } from '../../language.js';
import { Download } from '../../parts/download.js';
import { Section } from '../../parts/page.js';
import { Failure, Loading, Note } from '../../parts/states.js';
import { Text, Verbatim } from '../../parts/text.js';
import { isOpen } from './words.js';

type Artifact = NonNullable<Task['conclusion']>['artifacts'][number];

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
        {conclusion?.answer && <Text>{conclusion.answer}</Text>}
        <Text>{summary}</Text>
        {risks.map((risk, index) => (
          <Note key={index} tone="warn">
            <Text>{risk}</Text>
          </Note>
        ))}
        {artifacts.map((artifact, index) => (
          <ArtifactFile key={index} taskId={task.id} artifact={artifact} />
        ))}
      </div>
    </Section>
  );
}

function ArtifactFile({ taskId, artifact }: { taskId: string; artifact: Artifact }) {
  const { name, text, file, ref = '' } = artifact;
  const { access } = useViewer();
  const [isOpened, setOpened] = useState(false);
  const whole = useQuery({
    queryKey: [access.employee, 'artifact', ref],
    queryFn: () => call(access, 'GET /tasks/{id}/artifacts/{ref}', { params: { id: taskId, ref } }),
    enabled: isOpened && ref !== '',
    // Its name is the digest of its content.
    staleTime: 'static',
  });
  const download = file && (
    <Download name={name} route="GET /tasks/{id}/artifacts/{ref}" params={{ id: taskId, ref }} />
  );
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
