import { call } from '../../api/client.js';
import { useRead, useViewer } from '../../api/hooks.js';
import type { Routine, Run } from '../../api/routes.js';
import { figureOf, listed, t } from '../../language.js';
import { Actions, type Choice } from '../../parts/actions.js';
import { BackLink, Page, Rows } from '../../parts/page.js';
import { Badge, Empty, Loaded, Note } from '../../parts/states.js';
import { Fact, Facts, Message, Text, When, Why } from '../../parts/text.js';
import { hrefOf } from '../../route.js';
import { momentOf } from '../../time.js';
import { nextOf, useReader, useRoutines } from './routines.js';
import { isScheduled, routineStatusOf, runOutcomeOf } from './words.js';

const RUNS_SHOWN = 30;

export function RoutinePage({ name }: { name: string }) {
  const { employee } = useViewer();
  const routines = useRoutines();
  const routine = routines.data?.find((one) => one.name === name);
  const runs = useRead('GET /routines/{name}/runs', {
    params: { name },
    query: { limit: RUNS_SHOWN },
  });

  return (
    <Page
      title={routine?.title ?? name}
      className="detail"
      above={<BackLink href={hrefOf(employee, 'routines')}>{t.views.routines()}</BackLink>}
    >
      <Loaded read={routines}>{() => routine && <Summary routine={routine} />}</Loaded>
      <Loaded read={runs}>
        {({ items }) => (
          <>
            {items.length === 0 && routine && isScheduled(routine) && (
              <Empty icon="routines" title={t.routines.noRuns()}>
                {t.routines.noRunsHint()}
              </Empty>
            )}
            <Rows title={t.routines.latestRuns()} items={items}>
              {(run) => <RunRow run={run} />}
            </Rows>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Summary({ routine }: { routine: Routine }) {
  const { name, kind, schedule, sources, preferences, lastPoll } = routine;
  const viewer = useViewer();
  const reader = useReader(routine);
  return (
    <div className="card stack">
      <p className="meta">
        <Badge status={routineStatusOf(routine, viewer)} />
        <span>{t.routines.kinds[kind]()}</span>
        {routine.owner === null ? <span>{t.common.fromEmployeeYaml()}</span> : <Why id={name} />}
      </p>
      <Facts>
        <Fact name={t.common.when()}>{schedule}</Fact>
        <Fact name={t.routines.next()}>{nextOf(routine, viewer)}</Fact>
        <Fact name={t.routines.lastRead()}>{lastPoll && <When at={lastPoll.at} />}</Fact>
        <Fact name={t.routines.tells()}>{reader}</Fact>
        <Fact name={t.routines.reads()}>
          {kind === 'brief' && listed(sources.map((source) => source.name))}
        </Fact>
        <Fact name={t.routines.focus()}>{preferences.focus}</Fact>
        <Fact name={t.routines.leavesOut()}>{listed(preferences.leaveOut ?? []) || null}</Fact>
        <Fact name={t.routines.writesUnder()}>{routine.grant}</Fact>
      </Facts>
      {lastPoll?.problem && (
        <Note tone="warn">
          <Text>{lastPoll.problem}</Text>
        </Note>
      )}
      <Actions choices={choicesFor(routine)} />
    </div>
  );
}

function choicesFor(routine: Routine): (Choice | false)[] {
  const params = { name: routine.name };
  return [
    {
      label: isScheduled(routine) ? t.routines.runNow() : t.routines.readNow(),
      run: (access) => call(access, 'POST /routines/{name}/run', { params }),
    },
    ['brief', 'task'].includes(routine.kind) && {
      label: t.routines.dryRun(),
      run: (access) => call(access, 'POST /routines/{name}/dry-run', { params }),
    },
    routine.status === 'active' && {
      label: t.routines.pause(),
      run: (access) => call(access, 'POST /routines/{name}/pause', { params }),
    },
    ['paused', 'stopped'].includes(routine.status) && {
      label: t.routines.resume(),
      look: 'primary',
      run: (access) => call(access, 'POST /routines/{name}/resume', { params }),
    },
  ];
}

function RunRow({ run }: { run: Run }) {
  const { id, status, trigger, occurrence, through, skip, reason, text, sources, spent } = run;
  const { employee } = useViewer();
  const params = { name: run.routine, id };
  const unread = sources.flatMap(({ name, problem }) => (problem ? name : []));
  return (
    <>
      <div className="heading">
        <h3>
          {momentOf(occurrence ?? run.createdAt)}
          {through && ` – ${momentOf(through)}`}
        </h3>
        <Badge status={runOutcomeOf(status, unread)} />
      </div>
      {text && (
        <blockquote>
          <Message>{text}</Message>
        </blockquote>
      )}
      {reason && (
        <p className="quiet">
          <Text>{reason}</Text>
        </p>
      )}
      {sources.map(
        ({ name, problem }) =>
          problem && (
            <Note key={name} tone="warn">
              <Text>{`${name}: ${problem}`}</Text>
            </Note>
          ),
      )}
      <p className="meta">
        <span>{skip ? t.routines.skips[skip]() : t.routines.triggers[trigger]()}</span>
        {spent.tokens > 0 && (
          <span>{t.common.tokens({ count: spent.tokens, figure: figureOf(spent.tokens) })}</span>
        )}
        {run.taskIds.map((taskId) => (
          <a key={taskId} href={hrefOf(employee, 'tasks', taskId)}>
            {t.routines.itsTask()}
          </a>
        ))}
        <Why id={id} />
      </p>
      <Actions
        choices={[
          status === 'over_budget' && {
            label: t.routines.goOn(),
            run: (access) => call(access, 'POST /routines/{name}/runs/{id}/resume', { params }),
          },
        ]}
      />
    </>
  );
}
