import { call } from '../../api/client.js';
import { useRead, useViewer } from '../../api/hooks.js';
import type { ConsoleApproval, Subtask, Task } from '../../api/routes.js';
import { listed, t } from '../../language.js';
import { Actions, type Choice } from '../../parts/actions.js';
import { BackLink, Page, Rows } from '../../parts/page.js';
import { Badge, Loaded } from '../../parts/states.js';
import { Fact, Facts, Message, useNames, When, Why } from '../../parts/text.js';
import { hrefOf } from '../../route.js';
import { ApprovalCards, useApprovals } from '../approvals/approvals.js';
import { isPending, useShown } from '../approvals/shown.js';
import { History } from './history.js';
import { Changed, Result } from './result.js';
import { isOpen, taskStatusOf } from './words.js';

export function TaskPage({ id }: { id: string }) {
  const { employee } = useViewer();
  const read = useRead('GET /tasks/{id}', { params: { id } });
  const approvals = useApprovals();
  const parentId = read.data?.parentId;
  return (
    <Page
      title={read.data?.title ?? t.tasks.task()}
      className="detail"
      above={
        <BackLink href={hrefOf(employee, 'tasks', parentId ?? '')}>
          {parentId ? t.tasks.itsProject() : t.views.tasks()}
        </BackLink>
      }
    >
      <Loaded read={read}>
        {(task) => (
          <Loaded read={approvals}>{(all) => <Details task={task} approvals={all} />}</Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function Details({ task, approvals }: { task: Task; approvals: ConsoleApproval[] }) {
  const { id, status, level, executor, operations, subtasks, moves } = task;
  const nameOf = useNames();
  const approvalIds = [task, ...subtasks].map(({ approvalId }) => approvalId);
  const shown = useShown(approvals, (approval) => approvalIds.includes(approval.id));
  const awaited = shown.cards.filter(isPending);

  return (
    <>
      <div className="card stack">
        <p className="meta">
          <Badge status={taskStatusOf(status)} />
          <When at={task.updatedAt} />
          <Why id={id} />
        </p>
        <Facts>
          <Fact name={t.common.goal()}>{task.goal !== task.title && task.goal}</Fact>
          <Fact name={t.tasks.askedForBy()}>
            {nameOf(task.requester)}
            {task.unverified && t.tasks.unverified()}
          </Fact>
          <Fact name={t.tasks.runs()}>
            {executor && <code>{`${executor} › ${operations.join(', ')}`}</code>}
          </Fact>
          <Fact name={t.common.risk()}>{t.levels[level]()}</Fact>
          <Fact name={t.common.doneWhen()}>{task.definitionOfDone}</Fact>
          <Fact name={t.common.wayBack()}>{task.rollback}</Fact>
          <Fact name={t.tasks.next()}>{isOpen(task) && moves.at(-1)?.nextStep}</Fact>
        </Facts>
        <Progress task={task} />
        <Actions subject={task.id} choices={[...answersFor(task, awaited), ...changesTo(task)]} />
      </div>
      <ApprovalCards {...shown} />
      <Result task={task} />
      <Changed task={task} />
      <Rows title={t.tasks.subtasks()} items={subtasks}>
        {(subtask) => (
          <>
            <SubtaskRow task={subtask} siblings={subtasks} />
            <Actions subject={subtask.id} choices={answersFor(subtask, awaited)} />
          </>
        )}
      </Rows>
      <History task={task} />
    </>
  );
}

/** The executor's latest word: its question, or how far it has come. */
function Progress({ task }: { task: Subtask }) {
  const attempt = task.attempts.at(-1);
  const words = attempt?.result?.summary ?? attempt?.progress;
  return isOpen(task) && words ? (
    <blockquote>
      <Message>{words}</Message>
    </blockquote>
  ) : null;
}

function SubtaskRow({ task, siblings }: { task: Subtask; siblings: Subtask[] }) {
  const { employee } = useViewer();
  const earlier = listed(
    siblings.filter(({ id }) => task.dependsOn.includes(id)).map(({ title }) => `“${title}”`),
  );
  return (
    <>
      <div className="heading">
        <h3>
          <a href={hrefOf(employee, 'tasks', task.id)}>{task.title}</a>
        </h3>
        <Badge status={taskStatusOf(task.status)} />
      </div>
      <p className="meta">
        <span>{task.executor}</span>
        {earlier && <span>{t.tasks.after({ earlier })}</span>}
      </p>
      <Progress task={task} />
    </>
  );
}

/** What a task that waits for a person can be told. */
function answersFor(
  { id, status, executor, approvalId }: Subtask,
  awaited: ConsoleApproval[],
): (Choice | false)[] {
  const awaitsApproval = awaited.some((approval) => approval.id === approvalId);
  const params = { id };
  const isUnknown = status === 'need_confirmation' && !awaitsApproval;
  if (executor === null) return [];
  return [
    status === 'blocked' && {
      label: t.tasks.answer(),
      look: 'primary',
      ask: { question: t.tasks.yourAnswer(), field: 'required', limit: 8000 },
      run: (access, text) => call(access, 'POST /tasks/{id}/answer', { params, body: { text } }),
    },
    isUnknown && {
      label: t.tasks.itWorked(),
      run: (access) => call(access, 'POST /tasks/{id}/confirm', { params }),
    },
    isUnknown && {
      label: t.tasks.runItAgain(),
      ask: {
        question: t.tasks.retryQuestion(),
      },
      run: (access) => call(access, 'POST /tasks/{id}/retry', { params }),
    },
  ];
}

function changesTo(task: Task): (Choice | false)[] {
  if (!isOpen(task)) return [];
  const params = { id: task.id };
  return [
    task.level !== 'L3' && {
      label: t.tasks.addToIt(),
      ask: {
        question: t.tasks.steerQuestion(),
        field: 'required',
        limit: 8000,
      },
      run: (access, text) => call(access, 'POST /tasks/{id}/steer', { params, body: { text } }),
    },
    {
      label: t.tasks.callItOff(),
      look: 'danger',
      ask: { question: t.common.optionalReason(), field: 'optional' },
      run: (access, reason) =>
        call(access, 'POST /tasks/{id}/cancel', { params, body: { reason: reason || undefined } }),
    },
  ];
}
