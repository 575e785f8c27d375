import { useRead, useViewer } from '../../api/hooks.js';
import { language, t } from '../../language.js';
import { Icon } from '../../parts/icon.js';
import { Page, Rows, Section } from '../../parts/page.js';
import { Empty, Loaded } from '../../parts/states.js';
import { Text, useNames, When } from '../../parts/text.js';
import { hrefOf } from '../../route.js';
import { dateOf, startOfDay, useNow } from '../../time.js';
import { useRoutines } from '../routines/routines.js';
import { TaskRow } from '../tasks/tasks.js';
import { isOpen } from '../tasks/words.js';
import { entriesOfRoutine, entriesOfCommitment, type Entry } from './entries.js';
import { ReminderActions } from './reminder-actions.js';
import { Timeline } from './timeline.js';

export function Today() {
  const viewer = useViewer();
  const nameOf = useNames();
  const now = useNow();
  const since = new Date(startOfDay(now)).toISOString();
  const commitments = useRead('GET /console/commitments', {
    query: { since, language: language.get() },
  });
  const promised = commitments.data?.flatMap((one) => entriesOfCommitment(one, viewer, nameOf));
  const routines = useRoutines().data ?? [];
  const tasks = useRead('GET /console/tasks').data?.filter(isOpen) ?? [];

  return (
    <Page title={t.views.today()} lede={dateOf(now)} className="today">
      <div className="columns">
        <div className="column beside">
          <Waiting reminders={promised?.filter(({ needsReader }) => needsReader)} />
          <Rows title={t.today.underWay()} items={tasks}>
            {(task) => <TaskRow task={task} />}
          </Rows>
        </div>
        <div className="column">
          <Loaded read={commitments}>
            {() => (
              <Agenda
                now={now}
                entries={[
                  ...(promised ?? []),
                  ...routines.flatMap((one) => entriesOfRoutine(one, viewer, now)),
                ]}
              />
            )}
          </Loaded>
        </div>
      </div>
    </Page>
  );
}

function Agenda({ entries, now }: { entries: Entry[]; now: number }) {
  const { employee, name } = useViewer();
  const [dawn, midnight] = [startOfDay(now), startOfDay(now, 1)];
  const sorted = entries.toSorted((one, other) => one.at - other.at);
  const earlier = sorted.filter(({ at, isOpen }) => at < dawn && isOpen);
  const today = sorted.filter(({ at }) => at >= dawn && at < midnight);
  const later = sorted.filter(({ at, isOpen }) => at >= midnight && isOpen);

  return (
    <>
      <Section title={t.today.promisedForToday()}>
        {today.length > 0 ? (
          <Timeline entries={today} now={now} />
        ) : (
          <Empty
            icon="today"
            title={t.today.empty()}
            action={
              <a className="button primary" href={hrefOf(employee, 'chat')}>
                {t.today.chatWith({ name })}
              </a>
            }
          >
            {t.today.emptyHint({ name })}
          </Empty>
        )}
      </Section>
      {earlier.length > 0 && (
        <Section title={t.today.stillOpen()}>
          <Timeline entries={earlier} />
        </Section>
      )}
      {later.length > 0 && (
        <Section title={t.today.comingUp()}>
          <Timeline entries={later} />
        </Section>
      )}
    </>
  );
}

/** Until the reminders have been read, it does not say that nothing waits. */
function Waiting({ reminders }: { reminders: Entry[] | undefined }) {
  const { employee, waiting } = useViewer();
  const views = ['incidents', 'approvals', 'tasks', 'outbox'] as const;
  const calls = views.filter((view) => waiting[view] > 0);
  if (calls.length === 0 && !reminders) return null;

  return (
    <Section title={t.today.needsYou()}>
      <ul className="rows calls">
        {calls.map((view) => (
          <li key={view} className="warn">
            <Icon name={view} />
            <a className="cover" href={hrefOf(employee, view)}>
              {t.today.calls[view]({ count: waiting[view] })}
            </a>
            <Icon name="onward" />
          </li>
        ))}
        {reminders
          ?.toSorted((one, other) => one.at - other.at)
          .map((entry) => (
            <DueReminder key={entry.key} entry={entry} />
          ))}
        {calls.length === 0 && reminders?.length === 0 && (
          <li className="good">
            <Icon name="approvals" />
            {t.today.nothingWaits()}
          </li>
        )}
      </ul>
    </Section>
  );
}

function DueReminder({ entry: { title, details, at, controls } }: { entry: Entry }) {
  const { employee } = useViewer();
  return (
    <li className="due">
      <div>
        <h3>
          <Text>{title}</Text>
        </h3>
        <p className="meta">
          <When at={new Date(at).toISOString()} />
          {details.map((detail) => (
            <span key={detail}>{detail}</span>
          ))}
        </p>
      </div>
      {controls?.commitment.reminder?.takesWords && (
        <a href={hrefOf(employee, 'chat')}>{t.shell.reply()}</a>
      )}
      {controls && <ReminderActions {...controls} />}
    </li>
  );
}
