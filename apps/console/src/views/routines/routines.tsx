import { call } from '../../api/client.js';
import { useList, useViewer } from '../../api/hooks.js';
import type { Routine } from '../../api/routes.js';
import { language, t } from '../../language.js';
import { Page, Rows } from '../../parts/page.js';
import { Badge, Empty, Loaded } from '../../parts/states.js';
import { useNames } from '../../parts/text.js';
import { hrefOf } from '../../route.js';
import { momentOf } from '../../time.js';
import { isScheduled, routineStatusOf, runStatusOf } from './words.js';

export function useRoutines() {
  return useList(['routines', language.get()], (access, page) =>
    call(access, 'GET /routines', { query: { ...page, language: language.get() } }),
  );
}

export function Routines() {
  const { name } = useViewer();
  const row = (routine: Routine) => <RoutineRow routine={routine} />;
  return (
    <Page title={t.views.routines()} lede={t.routines.lede({ name })}>
      <Loaded read={useRoutines()}>
        {(routines) => {
          const items = routines.map((routine) => ({ ...routine, id: routine.name }));
          return (
            <>
              {items.length === 0 && (
                <Empty icon="routines" title={t.routines.empty()}>
                  {t.routines.emptyHint()}
                </Empty>
              )}
              <Rows title={t.routines.onASchedule()} items={items.filter(isScheduled)}>
                {row}
              </Rows>
              <Rows title={t.routines.watched()} items={items.filter((one) => !isScheduled(one))}>
                {row}
              </Rows>
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

function RoutineRow({ routine }: { routine: Routine }) {
  const { name, title, kind, status, schedule, to, currentRun, lastRun, lastPoll } = routine;
  const { employee } = useViewer();
  const reader = useNames()(to);
  const next = nextOf(routine);
  return (
    <>
      <div className="heading">
        <h3>
          <a className="cover" href={hrefOf(employee, 'routines', name)}>
            {title}
          </a>
        </h3>
        <Badge status={currentRun ? runStatusOf(currentRun.status) : routineStatusOf(status)} />
      </div>
      <p className="quiet">{schedule}</p>
      <p className="meta">
        <span>{t.routines.kindFor({ kind: t.routines.kinds[kind](), reader })}</span>
        {next && <span>{t.routines.nextRun({ next })}</span>}
        {lastRun && (
          <span>{t.routines.lastRun({ status: t.routines.runStatuses[lastRun.status]() })}</span>
        )}
        {lastPoll?.problem && <Badge status={['bad', t.routines.cannotBeRead()]} />}
      </p>
    </>
  );
}

export function nextOf({ nextRunAt, nextSkip }: Routine): string | undefined {
  if (nextRunAt === null) return undefined;
  const next = momentOf(nextRunAt);
  if (nextSkip === null) return next;
  const reason = t.routines.skips[nextSkip]().toLowerCase();
  return t.routines.toBeSkipped({ next, reason });
}
