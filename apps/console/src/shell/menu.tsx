import { call } from '../api/client.js';
import { useAct, useViewer } from '../api/hooks.js';
import { t } from '../language.js';
import { unreadOf } from '../live/unread.js';
import { Outcome } from '../parts/actions.js';
import { Icon } from '../parts/icon.js';
import { Failure, statusLookup } from '../parts/states.js';
import { useNames } from '../parts/text.js';
import { hrefOf, place } from '../route.js';
import { signOut } from '../session/session.js';
import { useStore } from '../store.js';
import { Preferences } from '../parts/preferences.js';

export interface EmployeeOption {
  employee: string;
  name: string;
}

type ViewName = keyof typeof t.views;

const DAILY: ViewName[] = ['today', 'chat', 'approvals', 'tasks'];
const STANDING: ViewName[] = ['routines', 'skills', 'memories', 'search'];
export const OVERSIGHT: ViewName[] = ['outbox', 'incidents', 'policy', 'spending'];

const standingOf = statusLookup(() => t.shell.standings, {
  working: 'good',
  paused: 'warn',
  restored: 'warn',
  retired: 'plain',
  halted: 'bad',
});

export function Avatar() {
  const [initial] = useViewer().name;
  return (
    <span className="avatar" aria-hidden>
      {initial}
    </span>
  );
}

export function EmployeeSwitcher({ staff }: { staff: EmployeeOption[] }) {
  const { employee, name, standing } = useViewer();
  const { view } = useStore(place);
  const [tone, label] = standingOf(standing);
  const stay = view === 'why' ? '' : view;
  return (
    <div className="nameplate">
      <Avatar />
      <div>
        {staff.length > 1 ? (
          <select
            aria-label={t.shell.employee()}
            value={employee}
            onChange={({ target }) => location.assign(hrefOf(target.value, stay))}
          >
            {staff.map((one) => (
              <option key={one.employee} value={one.employee}>
                {one.name}
              </option>
            ))}
          </select>
        ) : (
          <strong>{name}</strong>
        )}
        <span className={`standing ${tone}`}>{label}</span>
      </div>
    </div>
  );
}

function ViewLink({ name }: { name: ViewName }) {
  const viewer = useViewer();
  const { employee, waiting } = viewer;
  const { view } = useStore(place);
  const counts: Partial<Record<ViewName, number>> = {
    ...waiting,
    chat: useStore(unreadOf(viewer)).length,
    more: waiting.outbox + waiting.incidents,
  };
  const count = counts[name] ?? 0;
  const isCurrent = name === (view || 'today');
  return (
    <a href={hrefOf(employee, name)} aria-current={isCurrent ? 'page' : undefined}>
      <Icon name={name} />
      <span>{t.views[name]()}</span>
      {count > 0 && <span className="count">{count}</span>}
    </a>
  );
}

const linksTo = (names: ViewName[]) => names.map((name) => <ViewLink key={name} name={name} />);

/** On a phone. */
export function Tabs() {
  return (
    <nav className="tabs" aria-label={t.shell.mainViews()}>
      {linksTo([...DAILY, 'more'])}
    </nav>
  );
}

export function Menu() {
  const { person, manager, oversees, mayAct, standing } = useViewer();
  const nameOf = useNames();
  const roles = [
    person === manager && t.common.manager(),
    person === null && t.shell.administrator(),
    !mayAct && t.shell.readOnly(),
  ];
  return (
    <div className="menu">
      <nav aria-label={t.shell.allViews()}>
        <div className="daily">{linksTo(DAILY)}</div>
        <div>{linksTo(STANDING)}</div>
        {oversees && <div>{linksTo(OVERSIGHT)}</div>}
      </nav>
      {oversees && mayAct && ['working', 'paused'].includes(standing) && <PauseButton />}
      <Preferences />
      <div className="account">
        <div>
          {person && <strong>{nameOf(person)}</strong>}
          <span>{roles.filter(Boolean).join(' · ')}</span>
        </div>
        <button className="subtle" onClick={() => void signOut()}>
          {t.shell.signOut()}
        </button>
      </div>
    </div>
  );
}

function PauseButton() {
  const { name, standing } = useViewer();
  const act = useAct();
  const isPaused = standing === 'paused';
  const toggle = () =>
    act.mutate((access) => call(access, isPaused ? 'POST /resume' : 'POST /pause'));
  return (
    <div className="stack" aria-busy={act.isPending}>
      {/* A double click's second half would undo the first. */}
      <button onClick={({ detail }) => act.isPending || detail > 1 || toggle()}>
        <Icon name={isPaused ? 'play' : 'pause'} />
        {isPaused ? t.shell.resume({ name }) : t.shell.pause({ name })}
      </button>
      {act.error && <Failure error={act.error} />}
      <Outcome result={act.data} />
    </div>
  );
}
