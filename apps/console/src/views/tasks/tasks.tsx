import { useRead, useViewer } from '../../api/hooks.js';
import type { ConsoleTask } from '../../api/routes.js';
import { t } from '../../language.js';
import { Page, Rows } from '../../parts/page.js';
import { Badge, Empty, Loaded } from '../../parts/states.js';
import { Text, useNames, When } from '../../parts/text.js';
import { hrefOf } from '../../route.js';
import { isOpen, taskStatusOf } from './words.js';

export function Tasks() {
  const { name } = useViewer();
  return (
    <Page title={t.views.tasks()} lede={t.tasks.lede({ name })}>
      <Loaded read={useRead('GET /console/tasks')}>
        {(tasks) => (
          <>
            {tasks.length === 0 && (
              <Empty icon="tasks" title={t.tasks.empty()}>
                {t.tasks.emptyHint()}
              </Empty>
            )}
            <Rows title={t.tasks.open()} items={tasks.filter(isOpen)}>
              {(task) => <TaskRow task={task} />}
            </Rows>
            <Rows title={t.tasks.endedLately()} items={tasks.filter((one) => !isOpen(one))}>
              {(task) => <TaskRow task={task} />}
            </Rows>
          </>
        )}
      </Loaded>
    </Page>
  );
}

export function TaskRow({ task }: { task: ConsoleTask }) {
  const { id, title, status, executor, requester, nextStep, updatedAt } = task;
  const { employee } = useViewer();
  const asker = useNames()(requester);
  return (
    <>
      <div className="heading">
        <h3>
          <a className="cover" href={hrefOf(employee, 'tasks', id)}>
            {title}
          </a>
        </h3>
        <Badge status={taskStatusOf(status)} />
      </div>
      {isOpen(task) && nextStep && (
        <p className="quiet">
          <Text>{nextStep}</Text>
        </p>
      )}
      <p className="meta">
        <span>{executor ?? t.tasks.project()}</span>
        <span>{t.tasks.requestedBy({ asker })}</span>
        <When at={updatedAt} />
      </p>
    </>
  );
}
