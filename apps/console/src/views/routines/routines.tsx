import { call } from '../../api/client.js';
import { useList, useViewer, type Viewer } from '../../api/hooks.js';
import type { Routine } from '../../api/routes.js';
import { language, listed, t } from '../../language.js';
import { Page, Rows } from '../../parts/page.js';
import { Badge, Empty, Loaded, Note } from '../../parts/states.js';
import { useNames } from '../../parts/text.js';
import { hrefOf } from '../../route.js';
import { momentOf } from '../../time.js';
import { useAddressee } from '../addressee.js';
import { isScheduled, routineStatusOf, runOutcomeOf, runStatusOf } from './words.js';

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
  const { name, title, kind, schedule, currentRun, lastRun, lastPoll } = routine;
  const viewer = useViewer();
  const reader = useReader(routine);
  const next = nextOf(routine, viewer);
  const unread = lastRun?.unread ?? [];
  return (
    <>
      <div className="heading">
        <h3>
          <a className="cover" href={hrefOf(viewer.employee, 'routines', name)}>
            {title}
          </a>
        </h3>
        <Badge
          status={currentRun ? runStatusOf(currentRun.status) : routineStatusOf(routine, viewer)}
        />
      </div>
      <p className="quiet">{schedule}</p>
      <p className="meta">
        <span>{t.routines.kindFor({ kind: t.routines.kinds[kind](), reader })}</span>
        {next && <span>{t.routines.nextRun({ next })}</span>}
        {lastRun && (
          <span>{t.routines.lastRun({ status: runOutcomeOf(lastRun.status, unread)[1] })}</span>
        )}
        {lastPoll?.problem && <Badge status={['bad', t.routines.cannotBeRead()]} />}
      </p>
      {unread.length > 0 && (
        <Note tone="warn">{t.routines.unread({ sources: listed(unread) })}</Note>
      )}
    </>
  );
}

/** One from chat tells the conversation in which it was asked for. */
export function useReader({ to, owner, ownerChat }: Routine): string {
  const nameOf = useNames();
  const addressee = useAddressee();
  if (!owner || !ownerChat) return nameOf(to);
  const place = { ...ownerChat, conversation: to };
  return addressee(place.group ? `${place.channel}:${to}` : owner, { place });
}

export function nextOf({ nextRunAt, nextSkip }: Routine, { standing }: Viewer): string | undefined {
  if (nextRunAt === null || standing !== 'working') return undefined;
  const next = momentOf(nextRunAt);
  if (nextSkip === null) return next;
  const reason = t.routines.skips[nextSkip]().toLowerCase();
  return t.routines.toBeSkipped({ next, reason });
}
